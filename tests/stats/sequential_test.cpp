#include "stats/sequential_test.h"

#include <gtest/gtest.h>

#include <cmath>

#include "sim/core/random.h"

namespace agon {
namespace {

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

}  // namespace
}  // namespace agon
