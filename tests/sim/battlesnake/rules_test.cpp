#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "runtime/error.h"
#include "runtime/table.h"
#include "tests/sim/battlesnake/position.h"
#include "tests/support/conformance.h"

namespace agon::battlesnake {
namespace {

using enum Move;
using testing::HasSubstr;

const bool conforms = add_conformance_tests(
    battlesnake_game, {{"Duel", 2},
                       {"Solo", 1},
                       {"Four", 4},
                       {"Royale", 4, {"ruleset=royale", "shrink_every=2"}},
                       {"Wrapped", 3, {"ruleset=wrapped", "width=9", "height=5"}},
                       {"Constrictor", 4, {"ruleset=wrapped_constrictor", "width=7", "height=7"}},
                       {"Crowd", 16, {"width=25", "height=25"}}});

Position after(std::string_view json, const std::vector<Move>& moves, const Words& settings = {}) {
  auto position = Position::from_json(json, settings);
  position->step_without_chance(tape_of(moves));
  return position;
}

TEST(Turn, EatingHealsAndDoublesTheTail) {
  const auto next = after(R"({"snakes":[{"health":1,"body":[[1,1],[1,0],[0,0]]}],
                              "food":[[1,2],[4,4]],"hazards":[[1,2]]})",
                          {up});
  EXPECT_EQ(json_text(next->plain_view(0)),
            R"({"snakes":[{"health":100,"body":[[1,2],[1,1],[1,0],[1,0]]}],)"
            R"("food":[[4,4]],"hazards":[[1,2]]})");
}

TEST(Turn, ATailMayBeFollowedUnlessItIsStacked) {
  EXPECT_EQ(after(R"({"snakes":[{"body":[[0,0],[1,0],[1,1],[0,1]]}]})", {up}).json("snakes"),
            R"([{"health":99,"body":[[0,1],[0,0],[1,0],[1,1]]}])");
  EXPECT_EQ(after(R"({"snakes":[{"body":[[0,0],[1,0],[1,1],[0,1],[0,1]]}]})", {up}).json("snakes"),
            R"([{"health":99,"body":[],"eliminated":"snake-self-collision","by":0}])");
}

TEST(Turn, TheLongestHeadWinsAndAllWhoMeetOnFoodEat) {
  const auto next = after(R"({"snakes":[{"body":[[1,2],[0,2],[0,1]]},
                                        {"body":[[3,2],[4,2],[4,2],[4,2]]},
                                        {"body":[[2,1],[2,0],[2,0]]}],"food":[[2,2]]})",
                          {right, left, up});
  EXPECT_EQ(next.json("snakes"),
            R"([{"health":100,"body":[],"eliminated":"head-collision","by":1},)"
            R"({"health":100,"body":[[2,2],[3,2],[4,2],[4,2],[4,2]]},)"
            R"({"health":100,"body":[],"eliminated":"head-collision","by":1}])");
  EXPECT_EQ(next.json("food"), "[]");
  EXPECT_TRUE(next->over());
}

TEST(Turn, FoodIsGoneThoughAllWhoAteItWentOut) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[0,0],[0,0]]},{"body":[[2,0],[2,0]]},{"body":[[0,5],[0,5]]},
                    {"body":[[2,5],[2,5]]}],"food":[[1,0],[1,5]]})");
  const State start = position.state();
  for (const BatchEngine& engine : engines_for(position.config())) {
    State state = start;
    engine.step({&state, 1}, position.config(), std::array{right, left, right, left}, Chance::off);
    position.set_state(state);
    EXPECT_EQ(position.json("food"), "[]") << engine.name;
    EXPECT_EQ(state.food_count, 0);
    EXPECT_EQ(state.living, 0U);
  }
}

TEST(Turn, AStarvedSnakeIsInNobodysWayButACrashedOneIs) {
  const auto ram = [](int health) {
    return after(fmt::format(R"({{"snakes":[{{"health":{},"body":[[1,1],[1,0],[0,0]]}},
                                            {{"body":[[2,1],[3,1],[4,1]]}}]}})",
                             health),
                 {right, left})
        .json("snakes");
  };
  EXPECT_EQ(ram(1), R"([{"health":0,"body":[],"eliminated":"out-of-health","by":null},)"
                    R"({"health":99,"body":[[1,1],[2,1],[3,1]]}])");
  EXPECT_EQ(ram(2), R"([{"health":1,"body":[],"eliminated":"snake-collision","by":1},)"
                    R"({"health":99,"body":[],"eliminated":"snake-collision","by":0}])");
}

std::string with_hazards(int depth) {
  return fmt::format(R"({{"snakes":[{{"body":[[0,0],[0,0],[0,0]]}}],"hazards":[{}]}})",
                     fmt::join(Words(depth, "[0,1]"), ","));
}

TEST(Turn, StackedHazardsMultiplyTheDamageInEveryEngine) {
  for (int depth = 0; depth <= max_hazard_depth; ++depth) {
    const auto position = Position::from_json(with_hazards(depth), {"hazard_damage=7"});
    for (const BatchEngine& engine : engines_for(position.config())) {
      State state = position.state();
      engine.step({&state, 1}, position.config(), std::array{up}, Chance::off);
      EXPECT_EQ(state.snakes[0].health, std::max(99 - 7 * depth, 0));
      EXPECT_EQ(state.exits[0].cause, depth == 15 ? Cause::hazard : Cause::none);
    }
  }
}

TEST(Turn, OnlyAWrappedBoardHasNoWall) {
  const std::string json = R"({"snakes":[{"body":[[0,0],[1,0],[2,0]]}]})";
  EXPECT_THAT(after(json, {down}).json(), HasSubstr(R"("eliminated":"wall-collision","by":null)"));
  EXPECT_THAT(after(json, {down}, {"ruleset=wrapped"}).json(), HasSubstr("[[0,10],[0,0],[1,0]]"));
}

TEST(Turn, AConstrictorGrowsWithoutFood) {
  const auto next = after(R"({"snakes":[{"health":5,"body":[[0,0],[1,0],[2,0]]}],"food":[[4,4]]})",
                          {up}, {"ruleset=constrictor"});
  EXPECT_EQ(next.json("snakes"), R"([{"health":100,"body":[[0,1],[0,0],[1,0],[1,0]]}])");
  EXPECT_EQ(next.json("food"), "[]");
}

TEST(Turn, WithoutChanceNoFoodComesAndRoyaleStandsStill) {
  const auto next = after(with_hazards(0), {up}, {"ruleset=royale", "shrink_every=1"});
  EXPECT_THAT(next.json(), HasSubstr(R"("food":[],"hazards":[],"turn":1)"));
}

TEST(Outcome, CountsTurnsSurvivedSoThatLaterExitsRankHigher) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[0,10],[0,10]]},{"body":[[2,8],[2,8]]},{"body":[[4,0],[4,0]]},
                    {"body":[[6,0],[6,0]]}]})",
      {"max_ticks=5"});
  EXPECT_EQ(position->step(tape_of(std::vector(40, up))), 5);
  Placings placings;
  place_seats(*position, {}, placings);
  EXPECT_THAT(std::vector(placings.begin(), placings.end()),
              testing::ElementsAre(Placing{4, 0}, Placing{3, 2}, Placing{1, 5}, Placing{1, 5}));
}

TEST(Outcome, AForfeitedSnakeLeavesTheBoard) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[1,1],[1,0],[0,0]]},{"body":[[2,1],[3,1],[4,1]]}]})");
  position->forfeit(0);
  position->step(tape_of(std::array{up, left}));
  EXPECT_EQ(position.json("snakes"),
            R"([{"health":100,"body":[],"eliminated":"forfeit","by":null},)"
            R"({"health":99,"body":[[1,1],[2,1],[3,1]]}])");
}

// Stored replays depend on these: a change here needs a new setting instead.
TEST(Determinism, SeedsLeadToThePinnedStates) {
  const auto hash_after = [](int seats, const Words& settings) {
    Table table(game(), Words(seats, "random"), settings);
    table.play(5);
    return table.simulation().hash();
  };
  EXPECT_EQ(hash_after(2, {}), 0x5e53add6acbab64bU);
  EXPECT_EQ(hash_after(4, {"ruleset=royale", "shrink_every=3"}), 0xa9a5f3abedb4f41bU);
  EXPECT_EQ(hash_after(16, {"ruleset=wrapped"}), 0x35b8cf5b14766225U);
}

TEST(Restore, FillsInWhatIsLeftOut) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[1,1],[1,1],[1,1]]},{"body":[]}],"hazards":[[0,0],[0,1],[0,2]]})",
      {"ruleset=royale", "width=3", "height=3"});
  EXPECT_EQ(position.json(),
            R"({"snakes":[{"health":100,"body":[[1,1],[1,1],[1,1]]},)"
            R"({"health":100,"body":[],"eliminated":"unknown","by":null}],"food":[],)"
            R"("hazards":[[0,0],[0,1],[0,2]],"turn":0,"survived":[0,0],)"
            R"("safe":{"left":1,"right":2,"bottom":0,"top":2},"luck":"0000000000000000"})");
}

std::string refusal(std::string_view json, const Words& settings = {}) {
  try {
    Position::from_json(json, settings);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Restore, NamesWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"snakes":[{"body":[[11,0],[10,0]]}]})", "snakes[0].body has [11,0], which is off"},
      {R"({"snakes":[{"body":[[0,0]]}]})", "needs two or more"},
      {R"({"snakes":[{"body":[[0,0],[10,0]]}]})", "[10,0], which is not next to"},
      {R"({"snakes":[{"body":[[0,0],[0,0],[1,0]]}]})", "holds another segment"},
      {R"({"snakes":[{"body":[[0,0],[1,0]]},{"body":[[1,0],[2,0]]}]})", "snakes[1].body has [1,0]"},
      {R"({"snakes":[{"health":0,"body":[[0,0],[1,0]]}]})", "snakes[0].health is 0"},
      {R"({"snakes":[{"eliminated":"head-collision","by":1}]})", "snakes[0].by is 1"},
      {R"({"snakes":[{}],"survived":[3]})", "survived[0] is 3"},
      {R"({"snakes":[{"body":[[0,0],[1,0]]}],"food":[[1,0]]})", "under a snake"},
      {R"({"snakes":[{}],"food":[[1,0],[1,0]]})", "listed twice"},
      {R"({"snakes":[{}],"food":[[-1,0]]})", "food has [-1,0], which is off"},
      {R"({"snakes":[{}],"hazards":[[0,11]]})", "hazards has [0,11], which is off"},
      {with_hazards(16), "more than 15 times"},
      {fmt::format(R"({{"snakes":[{{"body":[{}]}}]}})", fmt::join(Words(257, "[0,0]"), ",")),
       "more than 256 segments"}};
  for (const auto& [json, message] : cases) EXPECT_THAT(refusal(json), HasSubstr(message));
  EXPECT_THAT(refusal(R"({"snakes":[{}],"safe":{"right":11}})", {"ruleset=royale"}),
              HasSubstr("safe reaches off"));
}

TEST(Restore, ADamagedPositionIsRefusedOrPlaysOnAndStaysLegal) {
  const Words settings{"ruleset=royale", "width=7", "height=7", "shrink_every=4"};
  Table table(game(), Words(4, "random"), settings);
  const Position position(4, settings);
  Stream stream(1);
  int accepted = 0;
  for (Seed seed = 0; seed < 1000; ++seed) {
    const PlayedMatch& match = table.play(seed);
    position->reset(seed);
    position->step(match.actions.substr(0, std::size_t{4} * stream.below(match.ticks)));
    std::string json = position.json();
    for (int edits = 2; edits > 0;) {
      char& letter = json[stream.below(static_cast<int>(json.size()))];
      if (std::isdigit(letter) == 0) continue;
      letter = static_cast<char>('0' + stream.below(8));
      --edits;
    }
    if (refusal(json, settings) != "accepted") continue;
    ++accepted;
    const auto damaged = Position::from_json(json, settings);
    damaged->step(match.actions.substr(0, 12));
    ASSERT_EQ(refusal(damaged.json(), settings), "accepted") << json;
  }
  EXPECT_GT(accepted, 100);
  EXPECT_LT(accepted, 900);
}

}  // namespace
}  // namespace agon::battlesnake
