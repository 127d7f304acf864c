#include "tournament/trial.h"

#include <gtest/gtest.h>

#include "games/games.h"

namespace agon {
namespace {

Definition definition_of(Trial trial, int seats, int opponents) {
  return define_trial({.game = "snake",
                       .bots = std::vector<Entrant>(2 + opponents, {.spec = "random"}),
                       .seats = seats,
                       .seeds = 100'000},
                      {.trial = trial, .model = Model::logistic, .bound1 = 50}, standard_games());
}

// `merit(bot, seat)` decides the ranks and is the score.
MatchRecord play(const Fixture& fixture, auto merit) {
  MatchRecord record{fixture};
  record.packed_actions = std::to_string(fixture.number);
  for (int seat = 0; seat < fixture.bots.size(); ++seat)
    record.placings.push_back({1, merit(fixture.bots[seat], seat)});
  for (Placing& placing : record.placings) {
    for (const Placing& other : record.placings) placing.rank += other.score > placing.score;
  }
  return record;
}

// Every match is a game of its own, and the candidate wins `share` of them, unless `change` says
// so.
Verdict duel(double share, std::uint64_t seed, auto change) {
  const Definition definition = definition_of(Trial::duel, 2, 0);
  const Schedule schedule(definition);
  TrialRule rule(definition);
  Stream luck(seed);
  for (std::int64_t number = 0;; ++number) {
    const int winner = luck.below(1'000) < 1'000 * share ? candidate_bot : baseline_bot;
    MatchRecord record =
        play(schedule[number], [&](int bot, int) { return bot == winner ? 1 : 0; });
    change(record);
    if (rule.add(record)) return rule.verdict();
  }
}

void forfeit_baseline(MatchRecord& record) {
  const int seat = record.bots[0] == baseline_bot ? 0 : 1;
  record.forfeits.push_back({0, seat});
  record.placings[seat].rank = 2;
  record.placings[1 - seat].rank = 1;
}

// A seed's luck is the same in both its matches.
bool one_seed_in(int seeds, int run, const MatchRecord& record) {
  return mix(record.seed + run) % seeds == 0;
}

TEST(Trial, ABaselineThatFailsNowAndThenDoesNotStopATest) {
  for (int run = 0; run < 100; ++run) {
    const Verdict verdict = duel(0.5, run, [&](MatchRecord& record) {
      if (one_seed_in(5, run, record)) forfeit_baseline(record);
    });
    EXPECT_FALSE(verdict.defect) << "run " << run;
  }
}

TEST(Trial, ABaselineThatBreaksDownDuringATestPassesNobody) {
  const Verdict verdict = duel(0.5, 1, [](MatchRecord& record) {
    if (record.number >= 20) forfeit_baseline(record);
  });
  EXPECT_EQ(verdict.decision, Decision::none);
  EXPECT_EQ(verdict.defect, Defect::baseline_fails);
  EXPECT_LE(verdict.seeds, 30);
}

TEST(Trial, BotsThatDifferOnOneSeedIn50GetAVerdict) {
  for (int run = 0; run < 100; ++run) {
    const Verdict verdict = duel(1, run, [&](MatchRecord& record) {
      if (one_seed_in(50, run, record)) return;
      record = play(record, [](int, int seat) { return seat; });
      record.packed_actions = std::to_string(record.seed);
    });
    EXPECT_EQ(verdict.decision, Decision::h0) << "run " << run;
  }
}

TEST(Trial, SeatsAndTheOrderOfPlayFavourNeitherBot) {
  for (const auto& [trial, seats, opponents] : {std::tuple{Trial::duel, 2, 0},
                                                {Trial::copies, 4, 0},
                                                {Trial::table, 5, 2},
                                                {Trial::field, 2, 3},
                                                {Trial::field, 4, 1},
                                                {Trial::field, 3, 5},
                                                {Trial::solo, 1, 0}}) {
    const Definition definition = definition_of(trial, seats, opponents);
    const Schedule schedule(definition);
    const auto verdict_when = [&](auto merit) {
      TrialRule rule(definition);
      for (std::int64_t number = 0; !rule.add(play(schedule[number], merit));) ++number;
      return rule.verdict();
    };
    const Verdict equal = verdict_when([](int, int seat) { return seat; });
    EXPECT_EQ(equal.decision, Decision::h0) << name_of(trial);
    EXPECT_NEAR(equal.lead.value, 0, 1e-9) << name_of(trial);
    const Verdict better = verdict_when([](int bot, int) { return bot == candidate_bot ? 1 : 0; });
    EXPECT_EQ(better.decision, Decision::h1) << name_of(trial);
    EXPECT_EQ(verdict_when([](int bot, int) { return bot == baseline_bot ? 1 : 0; }).decision,
              Decision::h0);
  }
}

TEST(Trial, StopsOnTheSameSeedInAnyFinishingOrder) {
  const Definition definition = definition_of(Trial::field, 3, 2);
  const Schedule schedule(definition);
  Stream luck(3);
  std::vector<MatchRecord> records;
  for (int number = 0; number < 6'000; ++number)
    records.push_back(play(schedule[number], [&](int, int) { return luck.below(9); }));
  const auto stop = [&] {
    TrialRule rule(definition);
    std::optional<std::int64_t> matches;
    for (const MatchRecord& record : records) matches = rule.add(record);
    return std::pair(matches.value(), rule.verdict().llr);
  };
  const auto in_order = stop();
  luck.shuffle(records);
  EXPECT_EQ(stop(), in_order);
}

}  // namespace
}  // namespace agon
