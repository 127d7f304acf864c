#include "tournament/schedule.h"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <utility>

namespace agon {
namespace {

Definition definition_of(int bots, int seats, int seeds) {
  return {.seats = seats, .seeds = seeds, .bots = std::vector<Entrant>(bots)};
}

struct Tally {
  std::map<std::pair<int, int>, int> meetings;  // by pair of bots, in tables
  std::map<std::pair<int, int>, int> sittings;  // by bot and seat

  explicit Tally(const Definition& definition) {
    const Schedule schedule(definition);
    for (std::int64_t number = 0; number < schedule.matches(); ++number) {
      const Lineup bots = schedule[number].bots;
      EXPECT_EQ(std::ssize(std::set(bots.begin(), bots.end())), definition.seats);
      for (int seat = 0; seat < bots.size(); ++seat) {
        ++sittings[{bots[seat], seat}];
        for (int other = 0; other < seat && number % definition.seats == 0; ++other) {
          ++meetings[std::minmax(bots[seat], bots[other])];
        }
      }
    }
  }
};

int spread_of(const std::map<std::pair<int, int>, int>& counts) {
  const auto [least, most] =
      std::ranges::minmax_element(counts, {}, [](auto& entry) { return entry.second; });
  return most->second - least->second;
}

TEST(Schedule, SmallFieldsPlayEveryTableInEveryRotation) {
  for (const auto [bots, seats, tables] :
       {std::array{4, 2, 6}, {3, 1, 3}, {6, 3, 20}, {29, 29, 1}, {30, 2, 435}}) {
    const Definition definition = definition_of(bots, seats, 2);
    EXPECT_EQ(Schedule(definition).matches(), 2 * tables * seats);
    const Tally tally(definition);
    EXPECT_EQ(std::ssize(tally.sittings), bots * seats);
    EXPECT_EQ(spread_of(tally.sittings), 0);
  }
}

TEST(Schedule, LargeFieldsMeetAboutEquallyOften) {
  for (const auto [bots, seats, seeds] :
       {std::array{30, 4, 50}, {100, 8, 20}, {12, 6, 30}, {31, 3, 40}}) {
    const Definition definition = definition_of(bots, seats, seeds);
    ASSERT_TRUE(Schedule(definition).sampled());
    const Tally tally(definition);
    EXPECT_EQ(spread_of(tally.sittings), 0);
    EXPECT_EQ(std::ssize(tally.meetings), bots * (bots - 1) / 2);
    EXPECT_LE(spread_of(tally.meetings), 3) << bots << " bots at " << seats;
  }
}

TEST(Schedule, AGauntletHasItsBotAtEveryTableAndTheRestEqually) {
  for (const auto [bots, seats] : {std::array{5, 2}, {5, 3}, {30, 4}}) {
    Definition definition = definition_of(bots, seats, 3);
    definition.gauntlet = 2;
    Tally tally(definition);
    EXPECT_EQ((tally.sittings[{2, 0}]) * seats, Schedule(definition).matches());
    std::erase_if(tally.sittings, [](auto& entry) { return entry.first.first == 2; });
    EXPECT_EQ(std::ssize(tally.sittings), (bots - 1) * seats);
    EXPECT_EQ(spread_of(tally.sittings), 0);
  }
}

TEST(Schedule, MoreSeedsChangeNoEarlierMatch) {
  const Schedule shorter(definition_of(30, 4, 3));
  const Schedule longer(definition_of(30, 4, 2000));
  for (std::int64_t number = 0; number < shorter.matches(); ++number) {
    ASSERT_EQ(shorter[number].seed, longer[number].seed);
    ASSERT_EQ(shorter[number].bots, longer[number].bots);
  }
}

// Adds a bot, and perhaps retires one and adds seeds.
void grow(Definition& definition, Stream& luck) {
  Addition addition{.seeds = definition.seeds};
  const int bot = luck.below(static_cast<int>(definition.bots.size()));
  if (luck.below(3) == 0 && !definition.is_retired(bot)) addition.retired = {bot};
  definition.additions.push_back(addition);
  definition.bots.emplace_back();
  definition.seeds += luck.below(2);
}

void expect_each_match_once_by_seed(const Definition& definition) {
  const Schedule schedule(definition);
  std::set<std::int64_t> seen;
  std::int64_t seed = 0;
  for (std::int64_t at = 0; at < schedule.matches(); at = schedule.next_by_seed(at)) {
    ASSERT_TRUE(seen.insert(at).second);
    ASSERT_LE(std::exchange(seed, seed_index_of(definition, at)), seed_index_of(definition, at));
    ASSERT_EQ(schedule[at].seed, match_seed(definition.seed, seed));
  }
  EXPECT_EQ(std::ssize(seen), schedule.matches());
}

TEST(Schedule, AddedBotsChangeNoEarlierMatchAndMeetNoRetiredBot) {
  Stream luck(1);
  for (int round = 0; round < 30; ++round) {
    const int seats = 1 + luck.below(4);
    Definition definition = definition_of(seats + luck.below(10), seats, 2);
    if (seats > 1 && luck.below(3) == 0) definition.gauntlet = 0;
    for (int step = 0; step < 4; ++step) {
      const Schedule before(definition);
      grow(definition, luck);
      const Schedule after(definition);
      ASSERT_GT(after.matches(), before.matches());
      for (std::int64_t number = 0; number < after.matches(); ++number) {
        const Lineup bots = after[number].bots;
        ASSERT_EQ(std::ssize(std::set(bots.begin(), bots.end())), seats);
        ASSERT_TRUE(number < before.matches() ? bots == before[number].bots
                                              : !after.seats_retired_bot(number));
      }
    }
    expect_each_match_once_by_seed(definition);
  }
}

TEST(Schedule, ShardsAddUpToTheRun) {
  const Schedule schedule(definition_of(4, 2, 3));
  for (const int count : {1, 5, 36, 50}) {
    std::int64_t sum = 0;
    for (int index = 0; index < count; ++index) sum += schedule.matches_in({index, count});
    EXPECT_EQ(sum, 36);
  }
}

}  // namespace
}  // namespace agon
