#include <gtest/gtest.h>

#include "games/games.h"
#include "runtime/table.h"
#include "tests/games/trek/exploits.h"
#include "tests/sim/trek/scene.h"
#include "tests/support/duel.h"

namespace agon::trek {
namespace {

TEST(Ladder, EachBotBeatsTheOneBelow) {
  const Game game = trek_game();
  ASSERT_EQ(game.bots.size(), 4U);
  for (std::size_t rung = 1; rung < game.bots.size(); ++rung) {
    const std::string name(game.bots[rung].name);
    const DuelShares shares = duel(game, name, std::string(game.bots[rung - 1].name), 50);
    EXPECT_GE(shares.won, 0.6) << name;
    EXPECT_LT(shares.drawn, 0.05) << name;
  }
}

TEST(Settler, AloneTakesEveryPlanet) {
  const Game game = trek_game();
  Table table(game, {"settler"}, {"max_ticks=1200"});
  for (Seed seed = 0; seed < 50; ++seed) {
    table.play(seed);
    const Planets& planets = table.simulation().snapshot().as<Snapshot>().planets;
    EXPECT_EQ(std::ranges::count(planets, 0, &Planet::owner), 4) << "seed " << seed;
  }
}

Action captains_action(Scene& scene) { return Captain({scene.config, 0, 1}).play(scene.view(0)); }

TEST(Captain, AimsTorpedoesAheadOfACrossingShip) {
  Scene scene({{10000, 10000}, {10000, 6900}});
  scene.ship(1).heading = 64;
  scene.ship(1).speed = 4;
  const Action action = captains_action(scene);
  EXPECT_EQ(action.weapon, Weapon::torpedo);
  EXPECT_NEAR(action.aim, 14, 1);
}

TEST(Captain, SidestepsATorpedo) {
  Scene scene({{10000, 10000}, {26000, 26000}});
  scene.world.torpedoes.push_back({.position = {10100, 4000}, .heading = 128, .owner = 1});
  EXPECT_EQ(captains_action(scene).heading, 192);
}

TEST(Captain, WhenHurtRunsFromAnEnemyAndThenRepairs) {
  Scene scene({{10000, 10000}, {14000, 10000}});
  scene.ship(0).shield = 0;
  scene.ship(0).hull = 50000;
  EXPECT_EQ(captains_action(scene).heading, 192);
  scene.ship(1).position.x = 26000;
  EXPECT_TRUE(captains_action(scene).repair);
}

TEST(Captain, LeavesAPlanetToANearerAlly) {
  Scene scene({{7000, 28000}, {20000, 12000}, {20000, 14000}, {20000, 12000}}, {.teams = 2});
  EXPECT_EQ(captains_action(scene).heading, 192);
  scene.ship(2).position = {3000, 28000};
  EXPECT_EQ(captains_action(scene).heading, 64);
}

// How one side with a trick does against captains.
struct Trial {
  double won = 0;  // the share of comparisons with an enemy seat
  std::int64_t total_score = 0;
};

// Each side takes its turn on each seed, so that the luck of the start cancels out.
Trial try_trick(const std::string& trick, int seats, int teams, int seeds) {
  Game game = trek_game();
  BotList<Trek> bots(game.bots);
  add_exploits(bots);
  const Config config = prepared({.teams = teams}, seats);
  Trial trial;
  int comparisons = 0;
  for (int side = 0; side < (teams > 0 ? teams : seats); ++side) {
    const Seats enemies = Seats::first(seats).without(config.members[side]);
    std::vector<std::string> specs(seats, trick);
    for (const int seat : enemies) specs[seat] = "captain";
    Table table(game, specs, {"teams=" + std::to_string(teams)});
    for (int index = 0; index < seeds; ++index) {
      const Placings& placings = table.play(match_seed(1, index)).placings;
      for (const int seat : enemies) trial.won += placings[side].rank < placings[seat].rank ? 1 : 0;
      comparisons += enemies.size();
      trial.total_score += placings[side].score;
    }
  }
  trial.won /= comparisons;
  return trial;
}

// A trick that changes little wins about half, so the limit leaves room for chance.
void expect_no_trick_pays(const std::vector<std::string>& tricks, int seats, int teams, int seeds) {
  const Trial honest = try_trick("captain", seats, teams, seeds);
  for (const std::string& trick : tricks) {
    const Trial trial = try_trick(trick, seats, teams, seeds);
    EXPECT_LT(trial.won, 0.6) << trick;
    EXPECT_NE(trial.total_score, honest.total_score) << trick << " was never used";
  }
}

TEST(Exploits, NoneWinsDuels) {
  expect_no_trick_pays(
      {"hide", "sneak", "ambush", "ram", "refuel", "scuttle", "stall", "flee", "detonate"}, 2, 0,
      40);
}

TEST(Exploits, NoneWinsAFreeForAll) {
  expect_no_trick_pays({"sneak", "ram", "scuttle", "detonate"}, 4, 0, 8);
}

TEST(Exploits, NoneWinsInTeams) {
  expect_no_trick_pays({"pack", "ram", "hide", "stall"}, 4, 2, 10);
}

}  // namespace
}  // namespace agon::trek
