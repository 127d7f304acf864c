#include <fmt/ranges.h>

#include <set>

#include "tests/sim/snake/position.h"

namespace agon::snake {
namespace {

using enum Action;

const std::string three_long = live("right", "[5,5],[4,5],[3,5]", R"("score":7)");
const std::string bystander = live("up", "[10,10]");

TEST(Step1Acting, OnlyLiveSnakesActAndAllSeeOneBoard) {
  const Position game({three_long, R"({"status":"waiting","wait":3})", bystander});
  EXPECT_EQ(game.simulation().acting(), Seats{0b101});
  EXPECT_EQ(game.simulation().view(0).data(), game.simulation().view(2).data());
}

TEST(Step2Steering, TheZeroActionAndReversingGoStraightOn) {
  for (const Action action : {Action{}, left, right}) {
    Position game({three_long});
    game.step({action});
    EXPECT_EQ(game.body(0), "[[6,5],[5,5],[4,5]]");
  }
}

TEST(Step2Steering, ALoneHeadMayReverse) {
  Position game({bystander});
  game.step({down});
  EXPECT_EQ(game.body(0), "[[10,11]]");
}

TEST(Step2Steering, EveryEdgeLeadsToTheOpposite) {
  Position game({live("left", "[0,0]")}, "", {"width=13"});
  const std::vector<std::pair<Action, std::string>> walk{
      {left, "[[12,0]]"}, {up, "[[12,11]]"}, {right, "[[0,11]]"}, {down, "[[0,0]]"}};
  for (const auto& [action, body] : walk) {
    game.step({action});
    EXPECT_EQ(game.body(0), body);
  }
}

TEST(Step2Steering, ASuicideContestsNoCell) {
  Position game({three_long, live("left", "[7,5]")});
  game.step({suicide, keep});
  EXPECT_EQ(game.body(1), "[[6,5]]");
}

const std::string tail_chaser = live("down", "[3,4]");

TEST(Step3Tails, ALeavingTailIsSafeToEnter) {
  Position game({three_long, tail_chaser});
  game.step({keep, keep});
  EXPECT_EQ(game.body(1), "[[3,5]]");

  Position ring({live("up", "[1,1],[1,2],[2,2],[2,1]")});
  ring.step({right});
  EXPECT_EQ(ring.body(0), "[[2,1],[1,1],[1,2],[2,2]]");
}

TEST(Step3Tails, TheTailOfAGrowingSnakeOrASuicideKills) {
  Position growing({live("right", "[5,5],[4,5],[3,5]", R"("grow":1)"), tail_chaser});
  growing.step({keep, keep});
  EXPECT_FALSE(growing.alive(1));

  Position giving_up({three_long, tail_chaser});
  giving_up.step({suicide, keep});
  EXPECT_FALSE(giving_up.alive(1));
}

const std::string wall_ahead = R"("walls":[{"start":[6,5],"length":1}])";

TEST(Step3Tails, TheTailOfACrashingSnakeLeavesAndFeedsNobody) {
  Position game({three_long, tail_chaser}, wall_ahead);
  game.step({keep, keep});
  EXPECT_EQ(game.body(1), "[[3,5]]");
  EXPECT_EQ(game.snake(1).score, 0);
  EXPECT_EQ(game.remains(), "[[4,5]]");
}

TEST(Step4Crashes, WallsAndBodiesKill) {
  Position game({three_long, live("down", "[4,4]"), live("up", "[1,8],[1,9],[2,9],[2,8],[3,8]")},
                wall_ahead);
  game.step({keep, keep, right});
  EXPECT_TRUE(game.simulation().acting().empty());
  EXPECT_TRUE(is_wall(game.at(6, 5)));
}

TEST(Step4Crashes, SnakesWithOneTargetAllDieWhateverTheirLength) {
  Position game({three_long, live("left", "[7,5]"), live("up", "[6,6]"), bystander});
  game.step({keep, keep, keep, keep});
  EXPECT_EQ(game.simulation().acting(), Seats{0b1000});
}

TEST(Step4Crashes, LoneHeadsMayFollowButNotSwap) {
  for (const Action action : {left, right}) {
    Position game({live("right", "[1,1]"), live("right", "[2,1]")});
    game.step({keep, action});
    EXPECT_EQ(game.simulation().acting().size(), action == left ? 0 : 2);
  }
}

TEST(Step5Dying, TheBodyIsPaidForAndBecomesRemains) {
  Position game({three_long}, R"("fruit":[{"cell":[0,0],"value":1}])");
  game.step({suicide});
  EXPECT_EQ(game.snake(0).score, 5);
  EXPECT_EQ(game.snake(0).deaths, 1);
  EXPECT_EQ(game.remains(), "[[3,5],[4,5]]");
  EXPECT_TRUE(is_empty(game.at(5, 5)));
}

const std::string fruit_ahead = R"("fruit":[{"cell":[6,5],"value":2}])";

TEST(Step5Dying, FruitThatSnakesDieForStays) {
  Position game({three_long, live("left", "[7,5]")}, fruit_ahead);
  game.step({keep, keep});
  EXPECT_EQ(game.at(6, 5), fruit_tile(2));
  EXPECT_EQ(game.snake(1).score, 0);
}

TEST(Step6Eating, FruitScoresAtOnceAndGrowsACellATickAfterwards) {
  Position game({three_long}, fruit_ahead);
  game.step({keep});
  EXPECT_EQ(game.snake(0).score, 9);
  EXPECT_EQ(game.snake(0).fruits_eaten, 1);
  for (const int length : {3, 4, 5, 5}) {
    EXPECT_EQ(game.snake(0).length, length);
    game.step({keep});
  }
}

TEST(Step6Eating, MagicFruitShedsTheBodyForFreeAndKeepsGrowth) {
  Position game({live("right", "[5,5],[4,5]", R"("grow":3)")}, R"("fruit":[{"cell":[6,5]}])");
  game.step({keep});
  EXPECT_EQ(game.body(0), "[[6,5]]");
  EXPECT_EQ(game.remains(), "[[4,5],[5,5]]");
  EXPECT_EQ(game.snake(0).score, 10);
  EXPECT_EQ(game.snake(0).grow, 2);
}

TEST(Step6Eating, RemainsScoreOneWithoutGrowth) {
  Position game({three_long}, R"("remains":[[6,5],[0,0]])");
  game.step({keep});
  EXPECT_EQ(game.snake(0).score, 8);
  EXPECT_EQ(game.snake(0).grow + game.snake(0).fruits_eaten, 0);
  EXPECT_EQ(game.remains(), "[[0,0]]");
}

TEST(Step7Entering, ASnakeReturnsAfterRespawnTicksWithItsScore) {
  Position game({live("right", "[5,5],[4,5]", R"("score":7,"grow":4)")}, "", {"respawn=3"});
  game.step({suicide});
  for (const int wait : {3, 2, 1}) {
    EXPECT_EQ(game.snake(0).wait, wait);
    EXPECT_FALSE(game.alive(0));
    game.step({keep});
  }
  EXPECT_EQ(game.snake(0).length, 1);
  EXPECT_EQ(game.snake(0).grow, 0);
  EXPECT_EQ(game.snake(0).score, 6);
}

TEST(Step7Entering, SnakesEnterFiveApartAndFacingAnyWay) {
  Position game(4);
  std::set<Direction> ways;
  for (Seed seed = 0; seed < 200; ++seed) {
    game.simulation().reset(seed);
    ways.insert(game.snake(0).direction);
    for (int seat = 0; seat < 4; ++seat) {
      for (int other = 0; other < seat; ++other) {
        const Cell head = cell_of(game.snake(seat).head);
        ASSERT_GE(game.torus().distance(head, cell_of(game.snake(other).head)), 5);
      }
    }
  }
  EXPECT_EQ(ways.size(), 4U);
}

// Walls on all but the first `open` cells of the top row.
std::string walls_leaving(int open) {
  Words walls{fmt::format(R"({{"start":[{},0],"step":[1,0],"length":{}}})", open, 12 - open)};
  for (int y = 1; y < 12; ++y) {
    walls.push_back(fmt::format(R"({{"number":{0},"start":[0,{0}],"step":[1,0],"length":12}})", y));
  }
  return fmt::format(R"("walls":[{}])", fmt::join(walls, ","));
}
const std::string due = R"({"status":"waiting","wait":1})";

TEST(Step7Entering, InACrowdOneTakesRemainsAndTheOtherWaits) {
  Position game({due, due}, walls_leaving(1) + R"(,"remains":[[0,0]])");
  game.step({keep, keep});
  ASSERT_EQ(game.simulation().acting().size(), 1);
  const int inside = game.alive(0) ? 0 : 1;
  EXPECT_EQ(game.snake(inside).score, 0);
  EXPECT_EQ(game.snake(1 - inside).wait, 1);
  game.step({keep, keep});
  EXPECT_EQ(game.body(1 - inside), "[[0,0]]");
}

TEST(Step8Fruit, TheDefaultCountFollowsTheSnakes) {
  for (int seats = 1; seats <= max_snakes; ++seats) {
    EXPECT_EQ(Position(seats).board().fruit.size(), 1 + seats / 2);
  }
  EXPECT_EQ(Position(2, {"fruits=16"}).board().fruit.size(), 16);
}

TEST(Step8Fruit, EatenFruitIsReplacedInTheSameTick) {
  Position game({three_long}, fruit_ahead);
  game.step({keep});
  ASSERT_EQ(game.board().fruit.size(), 1);
  EXPECT_TRUE(is_fruit(game.board()[game.board().fruit[0].cell]));
}

TEST(Step8Fruit, OnlyEmptyCellsTakeFruit) {
  Position game({R"({"status":"vacant"})"}, walls_leaving(3) + R"(,"remains":[[1,0]])",
                {"fruits=5"});
  game.step({keep}, 2);
  EXPECT_EQ(game.board().fruit.size(), 2);
  EXPECT_EQ(game.remains(), "[[1,0]]");
}

TEST(Step8Fruit, CellsAreEvenlyChosenOnACrowdedBoard) {
  Position game({R"({"status":"vacant"})"}, walls_leaving(4));
  const auto start = std::make_unique<Snapshot>(game.state());
  std::array<int, 4> counts{};
  for (Seed seed = 0; seed < 1000; ++seed) {
    start->fruit_stream = Stream(seed);
    game.simulation().restore(Value::of(*start));
    game.step({keep});
    ++counts.at(game.board().fruit[0].cell.x);
  }
  for (const int count : counts) EXPECT_NEAR(count, 250, 55);
}

TEST(Step8Fruit, ValuesAreEvenAndMfprobOfThemAreMagic) {
  Position game(1, {"fruits=10", "mfprob=28"});
  std::array<int, 10> counts{};
  for (Seed seed = 0; seed < 1000; ++seed) {
    game.simulation().reset(seed);
    for (const Fruit& fruit : game.board().fruit) ++counts.at(fruit.value);
  }
  EXPECT_NEAR(counts[0], 2800, 180);
  for (int value = 1; value <= 9; ++value) EXPECT_NEAR(counts[value], 800, 110);
}

TEST(Step9Ending, TheMatchEndsAtTheTickLimitThoughAllAreDead) {
  Position game(2, {"max_ticks=3"});
  game.step({suicide, suicide}, 2);
  EXPECT_FALSE(game.simulation().over());
  game.step({keep, keep});
  EXPECT_TRUE(game.simulation().over());
}

TEST(Step9Ending, WithOneLifeTheLastSnakePlaysOnUntilItLeads) {
  Position game({live("right", "[4,5]", R"("score":1)"), live("up", "[9,9]", R"("score":2)")},
                R"("remains":[[5,5],[6,5]])", {"respawn=0"});
  game.step({keep, suicide});
  EXPECT_EQ(game.snake(1).status, Status::dead);
  EXPECT_FALSE(game.simulation().over());
  game.step({keep, keep});
  EXPECT_TRUE(game.simulation().over());
}

std::string last_death(const Position& game, int seat) {
  Fates fates;
  game.simulation().tell_fates(fates);
  return std::string(Position::game().causes[fates[seat].cause]) +
         (fates[seat].trapped ? ", trapped" : "");
}

TEST(Causes, ASnakeIsTrappedUnlessATailBesideItLeaves) {
  const char* coil = "[5,5],[5,6],[4,6],[4,5],[4,4],[5,4],[6,4],[6,5]";
  Position leaving({live("up", coil)});
  leaving.step({keep});
  EXPECT_EQ(last_death(leaving, 0), "snake-self-collision");
  Position growing({live("up", coil, R"("grow":1)")});
  growing.step({keep});
  EXPECT_EQ(last_death(growing, 0), "snake-self-collision, trapped");
}

TEST(Causes, ItsOwnNeckIsNoWayOutEvenAsATail) {
  Position game(
      {live("up", "[5,5],[5,6]"), live("down", "[4,6],[4,5],[4,4],[5,4],[6,4],[6,5],[6,6]")});
  game.step({keep, keep});
  EXPECT_EQ(last_death(game, 0), "snake-collision, trapped");
  EXPECT_EQ(last_death(game, 1), "");
}

TEST(Causes, HeadsMeetOnACellOrBySwapping) {
  for (const char* other : {"[6,5],[7,5]", "[7,5],[8,5]"}) {
    Position game({live("right", "[5,5],[4,5]"), live("left", other)});
    game.step({keep, keep});
    EXPECT_EQ(last_death(game, 0), "head-collision");
    EXPECT_EQ(last_death(game, 1), "head-collision");
  }
}

TEST(Step9Ending, WithOneLifeASoloGameLastsUntilDeath) {
  Position game({three_long}, "", {"respawn=0"});
  EXPECT_FALSE(game.simulation().over());
  game.step({suicide});
  EXPECT_TRUE(game.simulation().over());
}

TEST(Step9Ending, RankIsByScoreThenFruitThenFewerDeaths) {
  const Position game({live("up", "[0,0]", R"("score":6,"deaths":9)"),
                       live("up", "[1,0]", R"("score":5,"fruits_eaten":2,"deaths":9)"),
                       live("up", "[2,0]", R"("score":5,"fruits_eaten":1,"deaths":1)"),
                       live("up", "[3,0]", R"("score":5,"fruits_eaten":1,"deaths":2)"),
                       live("up", "[4,0]"), R"({"status":"vacant"})"});
  for (int seat = 1; seat < 6; ++seat) {
    EXPECT_GT(game.simulation().outcome(seat - 1).merit, game.simulation().outcome(seat).merit);
  }
}

}  // namespace
}  // namespace agon::snake
