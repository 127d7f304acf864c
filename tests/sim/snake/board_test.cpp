#include <climits>

#include "runtime/table.h"
#include "sim/snake/walls.h"
#include "tests/sim/snake/position.h"

namespace agon::snake {
namespace {

using enum Action;

TEST(Torus, MoveCellEqualsThatManySingleStepsEitherWay) {
  const Torus torus(13, 12);
  for (const Direction direction : directions) {
    Spot spot = spot_of({3, 11});
    for (int steps = 0; steps < 40; ++steps, spot = torus.next(spot, direction)) {
      EXPECT_EQ(torus.move_cell({3, 11}, direction, steps), cell_of(spot));
      EXPECT_EQ(torus.move_cell({3, 11}, opposite(direction), -steps), cell_of(spot));
    }
  }
  EXPECT_EQ(torus.move_cell({0, 0}, Direction::up, INT_MIN), cell_at(0, 8));
  EXPECT_EQ(torus.move_cell({0, 11}, Direction::down, INT_MAX), cell_at(0, 6));
  EXPECT_EQ(torus.distance({1, 0}, {12, 10}), 4);
}

TEST(Grid, HoldsTheDocumentedTiles) {
  const Position game({R"({"status":"vacant"})", live("right", "[1,0],[0,0],[0,1]")},
                      R"("fruit":[{"cell":[2,0],"value":9},{"cell":[3,0]}],"remains":[[4,0]],
                         "walls":[{"start":[5,0],"length":1}])");
  EXPECT_THAT(std::vector(game.board().grid.begin(), game.board().grid.begin() + 7),
              testing::ElementsAre(134, 134, 9, 10, 11, 191, 0));
  EXPECT_EQ(game.board().grid[128], 133);
  EXPECT_EQ(owner_of(game.at(0, 1)), 1);
  for (int x = 1; x < 7; ++x) {
    const Tile tile = game.at(x, 0);
    EXPECT_EQ(is_snake(tile) + is_fruit(tile) + is_remains(tile) + is_wall(tile) + is_empty(tile),
              1);
  }
}

TEST(Walls, ABoxLinesTheEdges) {
  const Position game(2, {"walls=box", "width=15"});
  EXPECT_EQ(game.plain().walls.size(), 2 * 15 + 2 * 10);
  for (const Cell cell : game.plain().walls) EXPECT_TRUE(cell.x % 14 == 0 || cell.y % 11 == 0);
}

TEST(Walls, RandomOnesAreShortAndNeverTouch) {
  Position game(2, {"walls=random", "width=30", "height=20"});
  for (Seed seed = 0; seed < 50; ++seed) {
    game.simulation().reset(seed);
    std::vector<std::pair<int, Cell>> cells;
    ASSERT_EQ(game.state().walls.size(), 8);
    for (const Wall& wall : game.state().walls) {
      EXPECT_TRUE(wall.length >= 3 && wall.length <= 8);
      for_each_wall_cell(game.torus(), wall,
                         [&](Cell cell) { cells.emplace_back(wall.number, cell); });
    }
    for (const auto& [number, cell] : cells) {
      for (const auto& [other_number, other] : cells) {
        const bool touch =
            wrap(cell.x - other.x + 1, 30) <= 2 && wrap(cell.y - other.y + 1, 20) <= 2;
        ASSERT_TRUE(number == other_number || !touch) << "seed " << seed;
      }
    }
  }
}

TEST(Forfeit, LeavesNothingBehindAndNeverReturns) {
  Position game({live("right", "[5,5],[4,5]"), live("up", "[9,9]")}, "", {"respawn=1"});
  game.simulation().forfeit(0);
  EXPECT_TRUE(is_empty(game.at(4, 5)) && is_empty(game.at(5, 5)));
  game.step({keep, keep}, 3);
  EXPECT_EQ(game.snake(0).status, Status::forfeited);
  EXPECT_THAT([&] { game.apply({EventKind::reset, 0}); }, refused_with("forfeited"));
  EXPECT_THAT([&] { game.apply({EventKind::add}); }, refused_with("every seat is taken"));
}

// Stored replays depend on this: a change here needs a new setting instead.
TEST(Determinism, RecordedActionsReachThePinnedState) {
  Position game(10, {"walls=random", "fruits=9", "respawn=2", "mfprob=20"}, /*seed=*/7);
  Stream stream(1);
  std::vector<Action> actions(10);
  while (!game.simulation().over()) {
    for (Action& action : actions) action = Action(stream.below(51) / 10);
    game.step(actions);
  }
  EXPECT_EQ(game.simulation().hash(), 0x67d28dd195c7cd0eU);
}

TEST(Restore, RefusesImpossiblePositionsAndNamesTheCause) {
  const std::string head = live("up", "[1,1]");
  const std::vector<std::array<std::string, 3>> cases{
      {head + "," + head, "", "the number of snakes is 2"},
      {head, R"(,"tick":2001)", "past max_ticks"},
      {"{}", "", "snakes[0] is alive but has no body"},
      {live("up", "[12,0]"), "", "[12,0], which is off the board"},
      {live("up", "[1,1],[1,-32768]"), "", "off the board"},
      {live("up", "[1,1],[1,3]"), "", "gap before [1,3]"},
      {live("up", "[1,1],[1,2],[1,1]"), "", "already holds a snake"},
      {live("up", "[1,1],[0,1]"), "", "Set its direction to right"},
      {live("up", "[1,1]", R"("wait":1)"), "", "is alive but has a wait"},
      {live("up", "[1,1]", R"("grow":-1)"), "", "grow"},
      {R"({"status":"waiting","wait":1,"body":[[1,1]]})", "", "it is off the board"},
      {R"({"status":"waiting"})", "", "Keep that in 1..20"},
      {R"({"status":"dead"})", "", "respawn=0"},
      {head, R"(,"mfprob":101)", "mfprob"},
      {head, R"(,"fruit":[{"cell":[2,2],"value":10}])", "value"},
      {head, R"(,"fruit":[{"cell":[2,2]},{"cell":[2,2]}])", "fruit[1] has the cell [2,2]"},
      {head, R"(,"remains":[[0,99]])", "remains[0]"},
      {head, R"(,"walls":[{"start":[1,1],"length":1}])", "already holds a wall"},
      {head, R"(,"walls":[{"start":[-1,1],"length":1}])", "starts off the board"},
      {head, R"(,"walls":[{"step":[2,0],"length":2}])", "has gaps"},
      {head, R"(,"walls":[{"start":[3,3]}])", "length"},
      {head, R"(,"walls":[{"length":1},{"length":1}])", "two walls have the number 0"}};
  Position game(1);
  const std::uint64_t before = game.simulation().hash();
  for (const auto& [snakes, rest, cause] : cases) {
    const std::string json = fmt::format(R"({{"snakes":[{}]{}}})", snakes, rest);
    EXPECT_THAT([&] { game.restore(json); }, refused_with(cause)) << json;
  }
  EXPECT_EQ(game.simulation().hash(), before);
}

TEST(Restore, ADamagedPositionIsRefusedOrPlaysOn) {
  Table table(Position::game(), {"planner", "forager", "ai"},
              {"width=14", "height=12", "walls=random", "max_ticks=90"});
  table.play(1);
  std::string whole = json_text(table.simulation().snapshot());
  whole.replace(whole.find("90"), 2, "60");
  Stream stream(1);
  int played = 0;
  for (int attempt = 0; attempt < 400; ++attempt) {
    std::string json = whole;
    const auto digit = json.find_first_of("0123456789", stream.below(json.size() - 20));
    json[digit] = static_cast<char>('0' + stream.below(10));
    try {
      const Object start = parse_object(*Position::game().snapshot_type, json, "state");
      table.play(1, {.start = start.value()});
    } catch (const Error&) {
      continue;
    }
    ++played;
    ASSERT_NO_THROW(table.simulation().restore(table.simulation().snapshot())) << json;
  }
  EXPECT_GT(played, 100);
  EXPECT_LT(played, 350);
}

TEST(Events, SnakesJoinUnderTheLowestFreeNumberAndFruitFollows) {
  Position game(10, {"vacant_seats=10", "respawn=0"});
  const std::vector<Action> idle(10);
  EXPECT_FALSE(game.simulation().over());
  EXPECT_EQ(game.board().fruit.size(), 1);
  for (int count = 0; count < 4; ++count) game.apply({EventKind::add});
  game.step(idle);
  EXPECT_EQ(game.simulation().acting(), Seats::first(4));
  EXPECT_EQ(game.board().fruit.size(), 3);
  game.apply({EventKind::destroy, 1});
  EXPECT_EQ(*free_seat(game.board()), 1);
  EXPECT_THAT([] { Position(2, {"vacant_seats=3"}); }, refused_with("Set it to 2 or less"));
}

TEST(Events, DestroyLeavesNoRemainsAndTheNextSnakeStartsAfresh) {
  Position game({live("right", "[5,5],[4,5]", R"("score":9,"deaths":2)")});
  game.apply({EventKind::destroy, 0});
  EXPECT_TRUE(is_empty(game.at(4, 5)) && is_empty(game.at(5, 5)));
  game.apply({EventKind::add});
  game.step({keep});
  EXPECT_TRUE(game.alive(0));
  EXPECT_EQ(game.snake(0).score + game.snake(0).deaths, 0);
}

TEST(Events, TrimCutsToTheHeadForNoPoints) {
  Position game({live("right", "[5,5],[4,5]", R"("score":9)")});
  game.apply({EventKind::trim, 0});
  EXPECT_EQ(game.body(0), "[[5,5]]");
  EXPECT_EQ(game.remains(), "[[4,5]]");
  EXPECT_EQ(game.snake(0).score, 9);
}

TEST(Events, ResetBringsBackADeadSnakeInTheNextTick) {
  for (const std::string respawn : {"respawn=0", "respawn=500"}) {
    Position game(1, {respawn});
    game.step({suicide});
    game.apply({EventKind::reset, 0});
    EXPECT_FALSE(game.simulation().over());
    game.step({keep});
    EXPECT_TRUE(game.alive(0));
  }
}

TEST(Events, MfprobRulesNewFruitAndSurvivesASnapshot) {
  Position game({live("up", "[5,5]")}, "", {"fruits=16"});
  game.apply({EventKind::mfprob, 100});
  game.restore(json_text(game.simulation().snapshot()));
  game.step({keep});
  EXPECT_EQ(std::ranges::count(game.board().fruit, 0, &Fruit::value), 16);
}

TEST(Events, WallsReplaceFoodAndASharedCellOutlastsOneOfThem) {
  Position game({live("up", "[9,9]")}, R"("fruit":[{"cell":[1,1]}],"remains":[[2,2]])");
  const auto walls = [&] { return json_text(Value::of(game.plain().walls)); };
  game.apply({.kind = EventKind::wall, .from = {2, 2}, .to = {0, 0}});
  game.apply({.kind = EventKind::wall, .from = {1, 0}, .to = {1, 1}});
  EXPECT_EQ(walls(), "[[0,0],[1,0],[1,1],[2,2]]");
  EXPECT_TRUE(game.board().fruit.empty());
  game.apply({EventKind::dewall, 0});
  EXPECT_EQ(walls(), "[[1,0],[1,1]]");
  EXPECT_EQ(game.remains(), "[]");

  const Event dot{.kind = EventKind::wall};
  for (int count = 1; count < max_walls; ++count) game.apply(dot);
  EXPECT_THAT([&] { game.apply(dot); }, refused_with("100 walls already"));
}

TEST(Events, ARefusedOneChangesNothing) {
  using enum EventKind;
  Position game(
      {live("up", "[5,5]"), R"({"status":"waiting","wait":2})", R"({"status":"vacant"})"});
  const std::vector<std::pair<Event, std::string>> cases{
      {{mfprob, 101}, "Give 0 to 100"},
      {{trim, 1}, "not on the board"},
      {{trim, -1}, "no snake -1"},
      {{reset, 0}, "is alive"},
      {{destroy, 2}, "no snake 2"},
      {{destroy, 3}, "no snake 3"},
      {{wall, 0, {0, 0}, {12, 0}}, "off the board"},
      {{wall, 0, {0, 0}, {2, 1}}, "45 degrees"},
      {{wall, 0, {0, 0}, {7, 7}}, "would cover snake 0"},
      {{dewall, 0}, "no wall 0"}};
  const std::uint64_t before = game.simulation().hash();
  for (const auto& refusal : cases) {
    EXPECT_THAT([&] { game.apply(refusal.first); }, refused_with(refusal.second));
  }
  EXPECT_EQ(game.simulation().hash(), before);
}

}  // namespace
}  // namespace agon::snake
