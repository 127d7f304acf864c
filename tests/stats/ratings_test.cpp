#include <gtest/gtest.h>

#include <cmath>

#include "sim/core/random.h"
#include "stats/bradley_terry.h"
#include "stats/distinct_count.h"
#include "stats/solo_scores.h"

namespace agon {
namespace {

void add_match(Outcomes& outcomes, std::initializer_list<int> bots,
               std::initializer_list<int> ranks) {
  static std::uint64_t game = 0;
  ++game;
  for (std::size_t seat = 1; seat < bots.size(); ++seat) {
    for (std::size_t other = 0; other < seat; ++other) {
      outcomes.add(std::data(bots)[seat], std::data(bots)[other],
                   std::data(ranks)[other] - std::data(ranks)[seat], game);
    }
  }
}

Ratings rate_repeated_duel(int seeds, int rank, int other_rank) {
  Outcomes outcomes(2);
  for (int seed = 0; seed < seeds; ++seed) {
    add_match(outcomes, {0, 1}, {rank, other_rank});
    outcomes.close_seed();
  }
  return fit_bradley_terry(outcomes);
}

void expect_estimate(const Estimate& estimate, double value, double margin) {
  EXPECT_NEAR(estimate.value, value, 1e-6);
  EXPECT_NEAR(estimate.margin.value(), margin, 1e-6);
}

TEST(Ratings, AgreeWithTheWorkedExample) {
  Outcomes outcomes(3);
  add_match(outcomes, {0, 1, 2}, {1, 2, 3});
  for (const auto& ranks : {std::array{1, 3, 2}, {2, 1, 2}, {1, 2, 3}, {2, 3, 1}}) {
    add_match(outcomes, {0, 1, 2}, {ranks[0], ranks[1], ranks[2]});
    outcomes.close_seed();
  }
  const Ratings ratings = fit_bradley_terry(outcomes);
  expect_estimate(ratings.bots[0].strength, 126.0330808, 354.0364528);
  expect_estimate(ratings.bots[1].strength, -50.4939829, 302.6465082);
  expect_estimate(ratings.bots[2].strength, -75.5390979, 306.6381067);
  EXPECT_FALSE(ratings.bots[0].approximate);
  EXPECT_EQ(ratings.pairs(0, 2).points(), 3.5);
  EXPECT_EQ(ratings.pairs(2, 0).points(), 1.5);
}

TEST(Ratings, ASweepIsFiniteAndApproximate) {
  const Ratings ratings = rate_repeated_duel(10, 1, 2);
  expect_estimate(ratings.bots[0].strength, 425.5885906, 572.3385211);
  expect_estimate(ratings.bots[1].strength, -425.5885906, 572.3385211);
  EXPECT_TRUE(ratings.bots[0].approximate);
}

TEST(Ratings, AllDrawsStillLeaveDoubt) {
  const Ratings ratings = rate_repeated_duel(100, 1, 1);
  EXPECT_EQ(ratings.bots[0].strength.value, 0);
  EXPECT_NEAR(ratings.pairs(0, 1).lead->margin.value(), 68, 1);
}

TEST(Ratings, OneSeedGivesNoInterval) {
  const Ratings ratings = rate_repeated_duel(1, 1, 2);
  EXPECT_GT(ratings.bots[0].strength.value, 0);
  EXPECT_FALSE(ratings.bots[0].strength.margin);
  EXPECT_FALSE(ratings.pairs(0, 1).lead->margin);
}

TEST(Ratings, GroupsThatNeverMetAreRatedAlone) {
  Outcomes outcomes(5);
  for (int seed = 0; seed < 17; ++seed) {
    if (seed < 10) add_match(outcomes, {3, 1}, {1, 2});
    add_match(outcomes, {0, 4}, {1 + seed % 2, 2 - seed % 2});
    outcomes.close_seed();
  }
  const Ratings ratings = fit_bradley_terry(outcomes);
  EXPECT_EQ(ratings.groups, 2);
  expect_estimate(ratings.bots[3].strength, 425.5885906, 572.3385211);
  EXPECT_FALSE(ratings.bots[4].approximate);
  EXPECT_FALSE(ratings.pairs(0, 1).lead);
  EXPECT_FALSE(ratings.bots[2].group);
  EXPECT_FALSE(ratings.bots[2].strength.margin);
}

// Half the time a pair's second game on a seed repeats the first, which naive intervals ignore.
TEST(Ratings, IntervalsCoverTheTruth95TimesIn100) {
  constexpr std::array truth{-120.0, -30.0, 40.0, 110.0};
  constexpr int runs = 1'000;
  Stream luck(1);
  int covered = 0;
  int leads_covered = 0;
  for (int run = 0; run < runs; ++run) {
    Outcomes outcomes(truth.size());
    for (int seed = 0; seed < 40; ++seed) {
      for (const auto& [bot, other] : {std::pair{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}}) {
        const double chance = 1e6 * share_at_elo(truth[bot] - truth[other]);
        const bool first = luck.below(1'000'000) < chance;
        const bool second = luck.below(2) == 0 ? first : luck.below(1'000'000) < chance;
        add_match(outcomes, {bot, other}, {2 - first, 1 + first});
        add_match(outcomes, {other, bot}, {1 + second, 2 - second});
      }
      outcomes.close_seed();
    }
    const Ratings ratings = fit_bradley_terry(outcomes);
    const auto covers = [](const Estimate& estimate, double value) {
      return std::abs(estimate.value - value) < estimate.margin.value();
    };
    for (int bot = 0; bot < 4; ++bot) {
      const int next = (bot + 1) % 4;
      covered += covers(ratings.bots[bot].strength, truth[bot]);
      leads_covered += covers(*ratings.pairs(bot, next).lead, truth[bot] - truth[next]);
    }
  }
  EXPECT_NEAR(covered / (4.0 * runs), 0.95, 0.02);
  EXPECT_NEAR(leads_covered / (4.0 * runs), 0.95, 0.02);
}

TEST(SoloScores, PairingRemovesTheLuckOfTheSeed) {
  SoloScores scores(3);
  for (const auto& [luck, gain] : {std::pair{100, 1}, {900, 2}, {500, 3}}) {
    scores.add(0, luck, luck);
    scores.add(1, luck + gain, luck);
    scores.add(2, luck + 7, luck);
    scores.close_seed();
  }
  const Ratings ratings = scores.ratings();
  const double student = 4.302652729749464;
  expect_estimate(ratings.bots[0].strength, 500, student * 400 / std::sqrt(3));
  expect_estimate(*ratings.pairs(0, 1).lead, -2, student / std::sqrt(3));
  EXPECT_NEAR(ratings.pairs(1, 0).superiority.value(), 0.999734, 1e-6);
  EXPECT_EQ(ratings.pairs(2, 0).lead->value, 7);
  EXPECT_FALSE(ratings.pairs(2, 0).lead->margin);
  EXPECT_FALSE(ratings.pairs(2, 0).superiority);
}

TEST(DistinctCount, IsExactUpToItsLimitAndCloseBeyond) {
  DistinctCount count;
  for (std::int64_t item = 0; item < 2 * DistinctCount::exact_limit; ++item)
    count.add(mix(item % DistinctCount::exact_limit));
  EXPECT_TRUE(count.exact());
  EXPECT_EQ(count.count(), DistinctCount::exact_limit);
  for (int item = 0; item < 1'000'000; ++item) count.add(mix(item));
  EXPECT_FALSE(count.exact());
  EXPECT_NEAR(count.count(), 1e6, 1.5e4);
}

}  // namespace
}  // namespace agon
