#include "tune/method/tuner.h"

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "stats/estimate.h"
#include "tune/method/walls.h"

namespace agon {
namespace {

using Regret = std::function<double(const Values&)>;
using Lead = std::function<double(const Probe&, Stream&)>;

double squared(double x) { return x * x; }

Lead pair_of_games(const Regret& regret) {
  return [regret](const Probe& probe, Stream& luck) {
    const double share = share_at_elo(regret(probe[1]) - regret(probe[0]));
    double wins = 0;
    for (int game = 0; game < 2; ++game) wins += unit_draw(luck) < share ? 1 : 0;
    return wins - 1;
  };
}

Tuner tuned(
    const std::vector<Range>& ranges, const Lead& lead, std::int64_t seeds, Seed seed,
    const std::function<bool(const Values&)>& crashes = [](const Values&) { return false; }) {
  Tuner tuner(ranges);
  Stream luck(seed);
  while (tuner.seeds() < seeds) {
    const Round round = tuner.next_round(seeds - tuner.seeds());
    tuner.begin_round(round);
    for (std::int64_t index = 0; index < round.probes(); ++index) {
      const Probe probe = draw_probe(ranges, round, Stream(luck.next()));
      double sum = 0;
      for (std::int64_t left = round.seeds_of(index); left > 0; --left) sum += lead(probe, luck);
      tuner.add({probe, round.seeds_of(index), sum, {crashes(probe[0]), crashes(probe[1])}});
    }
  }
  EXPECT_EQ(tuner.seeds(), seeds);
  return tuner;
}

TEST(Tuner, RegretKeepsFallingOnALopsidedPeak) {
  const Regret regret = [](const Values& x) {
    return 40 * squared(std::log(x[0] / 20)) + 300 * squared(x[1] - x[0] / 50);
  };
  const auto mean_after = [&](std::int64_t seeds) {
    double sum = 0;
    for (Seed seed = 0; seed < 8; ++seed)
      sum += regret(tuned({{60, 1, 100}, {0.8, 0, 1}}, pair_of_games(regret), seeds, seed).best());
    return sum / 8;
  };
  const double early = mean_after(500);
  const double late = mean_after(15'000);
  EXPECT_LT(early, regret({60, 0.8}) / 3);
  EXPECT_LT(late, early / 4);
}

TEST(Tuner, FindsWholeValuesSwitchesAndBounds) {
  const Regret regret = [](const Values& x) {
    return 8 * squared(x[0] - 3) + 25 * (1 - x[1]) + 15 * (8 - x[2]);
  };
  const std::vector<Range> ranges{{9, 0, 12, true}, {0, 0, 1, true}, {4, 1, 8, true}};
  for (Seed seed = 0; seed < 3; ++seed)
    EXPECT_EQ(tuned(ranges, pair_of_games(regret), 8'000, seed).best(), (Values{3, 1, 8}));
}

TEST(Tuner, TakesLeadsInAnyUnitAndMakesUseOfLittleNoise) {
  for (const double unit : {1e-6, 1.0, 1e9}) {
    const Lead lead = [unit](const Probe& probe, Stream& /*luck*/) {
      return unit * (std::abs(probe[1][0] - 7.3) - std::abs(probe[0][0] - 7.3));
    };
    EXPECT_NEAR(tuned({{1, 0, 10}}, lead, 500, 1).best()[0], 7.3, 0.05) << unit;
  }
}

TEST(Tuner, StaysAtTheStartIfEveryGameIsDrawn) {
  const std::vector<Range> ranges{{0.123456789, 0, 1}, {5, -20, 20, true}, {0, 0, 1}};
  const Tuner tuner = tuned(
      ranges, [](const Probe&, Stream&) { return 0.0; }, 1'000, 1);
  EXPECT_EQ(tuner.best(), starts_of(ranges));
  for (const Influence& influence : tuner.influences()) EXPECT_TRUE(influence.is_negligible);
}

TEST(Tuner, TellsWhatMattersFromWhatDoesNothing) {
  const Regret regret = [](const Values& x) { return 1'000 * squared(x[0] - 0.3); };
  const std::vector<Range> ranges(6, {0.5, 0, 1});
  int called_negligible = 0;
  for (Seed seed = 0; seed < 4; ++seed) {
    const auto influences = tuned(ranges, pair_of_games(regret), 10'000, seed).influences();
    EXPECT_TRUE(influences[0].is_certain);
    EXPECT_NEAR(2 * elo_per_logit * influences[0].cost, 10, 5);
    for (const Influence& idle : std::span(influences).subspan(1)) {
      EXPECT_FALSE(idle.is_certain);
      called_negligible += idle.is_negligible ? 1 : 0;
    }
  }
  EXPECT_GE(called_negligible, 14);
}

TEST(Tuner, GoesUpToTheValuesThatCrashAndNoFurther) {
  const std::vector<Range> ranges{{2, 0, 10}, {3, 1, 20, true}};
  const auto crashes = [](const Values& x) { return x[0] > 6.5 || x[1] > 9; };
  const Regret regret = [&](const Values& x) { return crashes(x) ? 9'000 : -60 * (x[0] + x[1]); };
  const Values best = tuned(ranges, pair_of_games(regret), 2'000, 1, crashes).best();
  EXPECT_FALSE(crashes(best));
  EXPECT_GT(best[0], 6.3);
  EXPECT_EQ(best[1], 9);
}

TEST(Tuner, PlaysOnlyValuesInRangeWhateverTheResults) {
  for (Seed seed = 0; seed < 30; ++seed) {
    Stream draws(seed);
    std::vector<Range> ranges;
    for (int count = 1 + draws.below(4); count > 0; --count) {
      const bool whole = draws.below(2) == 0;
      const double span = std::pow(10, draws.below(8) - (whole ? 0 : 5));
      const double min = draws.below(5) - 2;
      ranges.push_back({min + span * draws.below(2), min, min + span, whole});
    }
    const Lead wild = [&](const Probe& probe, Stream& luck) {
      for (std::size_t index = 0; index < ranges.size(); ++index) {
        for (const Values& side : probe)
          EXPECT_EQ(side[index], ranges[index].playable(side[index])) << seed;
      }
      const double size = std::pow(10, luck.below(9));
      return seed % 2 == 0 ? size * (luck.below(3) - 1) : probe[0][0] - probe[1][0];
    };
    const Values best = tuned(ranges, wild, 1 + draws.below(300), seed).best();
    for (std::size_t index = 0; index < ranges.size(); ++index)
      EXPECT_EQ(best[index], ranges[index].playable(best[index])) << seed;
  }
}

TEST(Walls, FailuresOfOneParameterFenceInNoOther) {
  const std::vector<Range> ranges(2, {.max = 10});
  std::vector<ProbeResult> results(200);
  Stream luck(1);
  for (int index = 0; ProbeResult & result : results) {
    // Half of the failures, which x causes, also have a higher y than any probe that worked.
    const bool fails = ++index % 10 == 0;
    const double y = index % 20 == 0 ? 9 : luck.below(8);
    result.probe = {Values{fails ? 8.0 : luck.below(7), y}, Values{3, 3}};
    result.failed[0] = fails;
  }
  const std::vector<tuning::Walls> walls = tuning::find_walls(ranges, results);
  EXPECT_EQ(walls[0].high, 6);
  EXPECT_EQ(walls[1].high, 10);
}

}  // namespace
}  // namespace agon
