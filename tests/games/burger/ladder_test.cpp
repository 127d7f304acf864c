#include <gtest/gtest.h>

#include "games/games.h"
#include "tests/games/burger/contest.h"

namespace agon::burger {
namespace {

struct Rung {
  const char* upper;
  const char* lower;
  int seeds;
};

class BurgerLadder : public testing::TestWithParam<Rung> {
 protected:
  static void expect_clear_win(DuelShares shares) {
    EXPECT_GE(shares.won, 0.6);
    EXPECT_LT(shares.drawn, 0.05);
  }

  const Game game_ = burger_game();
};

TEST_P(BurgerLadder, BeatsTheBotBelowInSolo) {
  const auto [upper, lower, seeds] = GetParam();
  expect_clear_win(paired(runs(game_, {upper}, seeds), runs(game_, {lower}, seeds)));
}

TEST_P(BurgerLadder, BeatsTheBotBelowInVersus) {
  const auto [upper, lower, seeds] = GetParam();
  expect_clear_win(duel(game_, upper, lower, seeds));
}

INSTANTIATE_TEST_SUITE_P(, BurgerLadder,
                         testing::Values(Rung{"walker", "random", 300}, Rung{"cook", "walker", 300},
                                         Rung{"master", "cook", 25}),
                         [](const auto& rung) { return rung.param.upper; });

TEST(BurgerBots, ClearEveryLevelWhenLeftAlone) {
  const Game game = burger_game();
  for (const char* bot : {"walker", "cook", "master"}) {
    for (int level = 1; level <= 6; ++level) {
      Table table(game, {bot}, {"enemies=0", "max_ticks=3000", "level=" + std::to_string(level)});
      table.play(1);
      EXPECT_GT(table.simulation().snapshot()["level_number"].integer(), level) << bot;
    }
  }
}

TEST(BurgerBots, TwoCopiesThatUseNoRandomnessDraw) {
  const Game game = burger_game();
  EXPECT_EQ(duel(game, "cook", "cook", 20).drawn, 1);
  EXPECT_EQ(duel(game, "master", "master", 3).drawn, 1);
}

}  // namespace
}  // namespace agon::burger
