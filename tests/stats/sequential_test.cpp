#include <gtest/gtest.h>

#include <cmath>

#include "games/games.h"
#include "tournament/trial.h"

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
  for (int seat = 0; seat < fixture.bots.size(); ++seat)
    record.placings.push_back({1, merit(fixture.bots[seat], seat)});
  for (Placing& placing : record.placings) {
    for (const Placing& other : record.placings) placing.rank += other.score > placing.score;
  }
  return record;
}

// The share of tests that end in `wrong` when seeds' scores come from `draw`.
double error_rate(const TestPlan& plan, Decision wrong, auto draw) {
  constexpr int runs = 1'500;
  int errors = 0;
  for (int run = 0; run < runs; ++run) {
    SequentialTest test(plan);
    Decision decision = Decision::undecided;
    for (; decision == Decision::undecided; decision = test.decision()) test.add(draw());
    errors += decision == wrong;
  }
  return static_cast<double>(errors) / runs;
}

void expect_errors_near_5_percent(const TestPlan& plan, int games, double chance_under_h1) {
  Stream luck(1);
  const auto draw = [&](double chance) {
    double wins = 0;
    for (int game = 0; game < games; ++game) wins += luck.below(1'000'000) < 1e6 * chance;
    return wins / games;
  };
  EXPECT_NEAR(error_rate(plan, Decision::h1, [&] { return draw(0.5); }), 0.048, 0.018);
  EXPECT_NEAR(error_rate(plan, Decision::h0, [&] { return draw(chance_under_h1); }), 0.048, 0.018);
}

TEST(SequentialTest, AgreesWithTheWorkedExample) {
  SequentialTest test({.trial = Trial::table, .model = Model::logistic, .bound1 = 20});
  test.add(0.625, 8);
  test.add(0.375, 3);
  test.add(0.5, 5);
  EXPECT_NEAR(test.verdict().llr, 0.827070, 1e-6);
  EXPECT_EQ(test.verdict().seeds, 16);
}

TEST(SequentialTest, ErrsAboutOnceIn20WithLogisticBounds) {
  expect_errors_near_5_percent({.model = Model::logistic, .bound1 = 40}, 2, share_at_elo(40));
}

TEST(SequentialTest, ErrsAboutOnceIn20WithNormalizedBounds) {
  // Without draws, a game's mean lies (2p - 1) / (2 sqrt(p (1 - p))) deviations above a half.
  const double deviations = 50 / (2 * elo_per_logit);
  expect_errors_near_5_percent({.bound1 = 50}, 2, 0.5 + deviations / std::hypot(1, deviations) / 2);
}

TEST(SequentialTest, ErrsAboutOnceIn20InAField) {
  expect_errors_near_5_percent({.trial = Trial::field, .model = Model::logistic, .bound1 = 40}, 8,
                               0.25 + share_at_elo(40) / 2);
}

TEST(SequentialTest, ExtremeCountsGiveFiniteMirroredRatios) {
  Stream luck(2);
  for (int round = 0; round < 3'000; ++round) {
    const double low = luck.below(200) - 100;
    const double high = low + 1 + luck.below(100 - static_cast<int>(low));
    const Model model = round % 2 == 0 ? Model::normalized : Model::logistic;
    SequentialTest test({.model = model, .bound0 = low, .bound1 = high});
    SequentialTest mirror({.model = model, .bound0 = -high, .bound1 = -low});
    for (int cell = 0; cell < pair_cells; ++cell) {
      const int seeds = luck.below(2) == 0 ? 0 : 1 << luck.below(30);
      test.add(cell / 4.0, seeds);
      mirror.add(1 - cell / 4.0, seeds);
    }
    const double llr = test.verdict().llr;
    ASSERT_NEAR(llr, -mirror.verdict().llr, 1e-3 * (1 + std::abs(llr))) << "round " << round;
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
      TrialReferee referee(definition);
      for (std::int64_t number = 0; !referee.judge(play(schedule[number], merit));) ++number;
      return referee.verdict();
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
    TrialReferee referee(definition);
    std::optional<std::int64_t> matches;
    for (const MatchRecord& record : records) matches = referee.judge(record);
    return std::pair(matches.value(), referee.verdict().llr);
  };
  const auto in_order = stop();
  luck.shuffle(records);
  EXPECT_EQ(stop(), in_order);
}

}  // namespace
}  // namespace agon
