#include <map>
#include <set>

#include "runtime/table.h"
#include "tests/games/snake/exploits.h"
#include "tests/sim/snake/position.h"
#include "tests/support/duel.h"

namespace agon::snake {
namespace {

using enum Action;
using testing::ElementsAre;

// The first action of a bot in seat 0.
Action choice(const std::string& spec, const Position& game, Seed seed = 1) {
  const auto bot = Position::game().make_bot(spec);
  bot->start({game.simulation(), 0, seed, 0});
  return Action(bot->play(&game.board(), 0));
}

std::set<Action> choices(const std::string& spec, const Position& game) {
  std::set<Action> seen;
  for (Seed seed = 0; seed < 40; ++seed) seen.insert(choice(spec, game, seed));
  return seen;
}

TEST(Ladder, EachBotBeatsTheOneBefore) {
  Words ladder;
  for (const BuiltinBot& bot : Position::game().bots) {
    if (bot.on_ladder) ladder.emplace_back(bot.name);
  }
  ASSERT_THAT(ladder, ElementsAre("random", "greedy", "forager", "planner"));
  for (std::size_t rung = 1; rung < ladder.size(); ++rung) {
    const DuelShares shares = duel(Position::game(), ladder[rung], ladder[rung - 1], 60);
    EXPECT_GE(shares.won, 0.65) << ladder[rung];
    EXPECT_LT(shares.drawn, 0.05) << ladder[rung];
  }
}

TEST(Bots, AllRepeatThemselvesOnCrampedAndLargeBoards) {
  Words specs;
  for (const BuiltinBot& bot : Position::game().bots) specs.emplace_back(bot.name);
  // Every game has this one, which has its own tests, and there are only ten seats.
  std::erase(specs, "mcts");
  for (const Words& settings : {Words{"width=12", "height=12", "walls=random", "respawn=1"},
                                Words{"width=128", "height=64", "walls=box", "mfprob=0"}}) {
    Table table(Position::game(), specs, settings);
    const std::string actions(table.play(1).actions);
    EXPECT_NE(table.play(2).actions, actions);
    EXPECT_EQ(table.play(1).actions, actions);
  }
}

TEST(Bots, AllTakeTheOnlyWayOutOnABoardWithoutFruit) {
  const Position game({live("right", "[5,5],[4,5]")},
                      R"("walls":[{"start":[5,4],"step":[1,1],"length":2}])");
  for (const BuiltinBot& bot : Position::game().bots) {
    EXPECT_EQ(choice(std::string(bot.name), game), down) << bot.name;
  }
}

TEST(Random, ChoosesEvenlyAmongOpenMoves) {
  const Position game({live("right", "[5,5],[4,5]")});
  const auto bot = Position::game().make_bot("random");
  bot->start({game.simulation(), 0, 1, 0});
  std::map<Action, int> counts;
  for (int tick = 0; tick < 3000; ++tick) ++counts[Action(bot->play(&game.board(), tick))];
  EXPECT_EQ(counts.size(), 3U);
  for (const Action action : {up, right, down}) EXPECT_NEAR(counts[action], 1000, 100);
}

TEST(Greedy, GoesTheShortWayRoundToTheNearestFruit) {
  const Position game({live("up", "[0,0]")},
                      R"("fruit":[{"cell":[11,11],"value":1},{"cell":[3,0],"value":9}])");
  EXPECT_THAT(choices("greedy", game), ElementsAre(left, up));
}

TEST(Forager, WeighsPointsAgainstSteps) {
  const std::string me = live("up", "[5,5]");
  const auto food = [](int value) {
    return fmt::format(R"("remains":[[3,5]],"fruit":[{{"cell":[9,5],"value":{}}}])", value);
  };
  EXPECT_EQ(choice("forager", Position({me}, food(1))), left);
  EXPECT_EQ(choice("forager", Position({me}, food(3))), right);
}

TEST(Forager, ShunsHeadsAndPocketsThatGreedyRunsInto) {
  const std::string me = live("right", "[5,5],[4,5],[3,5]");
  const std::string bait = R"("fruit":[{"cell":[6,5],"value":9}])";
  const Position clash({me, live("left", "[7,5]")}, bait);
  const Position pocket({me}, bait + R"(,"walls":[{"start":[6,4],"step":[1,1],"length":2},
                                                  {"number":1,"start":[6,6],"length":1}])");
  for (const Position* game : {&clash, &pocket}) {
    EXPECT_EQ(choice("greedy", *game), right);
    EXPECT_NE(choice("forager", *game), right);
    EXPECT_NE(choice("planner", *game), right);
  }
}

TEST(Planner, LeavesFruitThatARivalReachesFirst) {
  const Position game({live("up", "[10,5]"), live("up", "[15,5]")},
                      R"("fruit":[{"cell":[13,5],"value":9},{"cell":[6,5],"value":1}])",
                      {"width=30"});
  EXPECT_EQ(choice("forager", game), right);
  EXPECT_EQ(choice("planner", game), left);
}

TEST(Planner, FollowsALeavingTail) {
  const Position game({live("up", "[1,1],[1,2],[2,2],[2,1]")},
                      R"("walls":[{"start":[0,1],"step":[1,-1],"length":2}])");
  EXPECT_EQ(choice("planner", game), right);
}

TEST(Planner, WantsMagicFruitMoreWhenLong) {
  const std::string fruit = R"("fruit":[{"cell":[3,5],"value":9},{"cell":[8,5]}])";
  const std::string long_body = "[5,5],[5,6],[5,7],[5,8],[5,9],[5,10],[5,11]";
  EXPECT_EQ(choice("planner", Position({live("up", "[5,5]")}, fruit)), left);
  EXPECT_EQ(choice("planner", Position({live("up", long_body)}, fruit)), right);
}

TEST(Ai, EachWeightPullsItsOwnWay) {
  // Up has remains, and a snake further on; right has a wall two cells on; left nears the fruit.
  const Position game({live("up", "[5,5],[5,6]"), live("up", "[5,1]")},
                      R"("remains":[[5,4]],"fruit":[{"cell":[3,9],"value":1}],
                         "walls":[{"start":[7,4],"step":[0,1],"length":3}])");
  const auto with_only = [&](const std::string& weight) {
    return choices("ai:run=0,fruit=0,chance=0,straight=0,line=0,room=0,remains=0," + weight, game);
  };
  EXPECT_THAT(with_only("run=-1000"), ElementsAre(right));
  EXPECT_THAT(with_only("fruit=-1000"), ElementsAre(right));
  EXPECT_THAT(with_only("chance=1000"), ElementsAre(left, up, right));
  EXPECT_THAT(with_only("straight=1000"), ElementsAre(up));
  EXPECT_THAT(with_only("line=-1000"), ElementsAre(up));
  EXPECT_THAT(with_only("room=-1000"), ElementsAre(right));
  EXPECT_THAT(with_only("remains=1000"), ElementsAre(up));
}

TEST(Ai, KeepsAwayFromHeadsWhateverItsWeights) {
  const Position game({live("right", "[5,5],[4,5]"), live("left", "[7,5]")});
  EXPECT_THAT(choices("ai:straight=100000", game), ElementsAre(up, down));
}

TEST(Exploits, NoTrickBeatsPlainPlay) {
  const Game game = game_with_exploits();
  const std::vector<std::pair<std::string, std::string>> attempts{
      {"hide", "respawn=20"}, {"ram", "respawn=20"}, {"farm", "respawn=20"}, {"bank", "respawn=20"},
      {"farm", "respawn=1"},  {"bank", "respawn=1"}, {"ram", "respawn=0"},   {"quit", "respawn=0"}};
  for (const auto& [trick, setting] : attempts) {
    EXPECT_LT(duel(game, trick, "planner", 8, {setting}).won, 0.5) << trick << " " << setting;
  }
}

// A siege needs a long body and a lead, so most of these duels are even games between planners.
TEST(Exploits, ASiegeGainsNothing) {
  EXPECT_LE(duel(game_with_exploits(), "besiege", "planner", 30).won, 0.55);
}

}  // namespace
}  // namespace agon::snake
