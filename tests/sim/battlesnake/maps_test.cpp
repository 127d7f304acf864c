#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "runtime/table.h"
#include "sim/battlesnake/territory.h"
#include "tests/sim/battlesnake/position.h"
#include "tests/support/conformance.h"
#include "tests/support/refusal.h"

namespace agon::battlesnake {
namespace {

const bool maps_conform = add_conformance_tests(
    battlesnake_game, {{"snail_mode", 4, {"map=snail_mode", "hazard_damage=0", "minimum_food=30"}},
                       {"castle", 8, {"map=hz_castle_wall"}},
                       {"islands", 3, {"map=hz_islands_bridges", "hazard_damage=100"}},
                       {"spiral", 2, {"map=hz_spiral"}}});

// Two snakes that can go on for ever along the top rows of a wrapped board.
Position circling(int turn, std::string_view hazards, Words settings) {
  settings.insert(settings.end(), {"ruleset=wrapped", "hazard_damage=0", "minimum_food=0"});
  return Position::from_json(
      fmt::format(R"({{"snakes":[{{"body":[[1,0],[0,0]]}}],"turn":{},"hazards":{}}})", turn,
                  hazards),
      settings);
}

// How often each `field` of the next state comes up.
std::map<std::string, int> outcomes(const Position& position, std::string_view field, int tries) {
  State start = position.state();
  std::map<std::string, int> counts;
  for (int seed = 0; seed < tries; ++seed) {
    start.luck = Stream(seed);
    position.set_state(start);
    position->step(tape_of(std::array{Move::right}));
    ++counts[position.json(field)];
  }
  return counts;
}

void expect_equally_likely(const std::map<std::string, int>& counts, int expected) {
  ASSERT_EQ(std::ssize(counts), expected);
  double mean = 0;
  for (const auto& entry : counts) mean += static_cast<double>(entry.second) / expected;
  double chi_squared = 0;
  for (const auto& entry : counts) chi_squared += std::pow(entry.second - mean, 2) / mean;
  EXPECT_LT(chi_squared, expected + 4 * std::sqrt(2.0 * expected) + 4);
}

TEST(Maps, EachHazardThatMayComeIsEquallyLikely) {
  struct Case {
    std::string map;
    int turn;
    std::string_view hazards;
    int outcomes;
  };
  for (const auto& [map, turn, hazards, count] :
       std::vector<Case>{{"hz_scatter", 3, "[[4,4]]", 120},
                         {"hz_spiral", 2, "[]", 25},
                         {"hz_spiral", 8, "[[4,4],[4,5]]", 1},
                         {"hz_grow_box", 0, "[]", 64},
                         {"hz_grow_box", 24, "[[9,4],[10,4]]", 3},
                         {"hz_expand_box", 0, "[]", 64},
                         {"hz_expand_scatter", 0, "[]", 100},
                         {"hz_expand_scatter", 6, "[[3,3],[4,4],[5,5]]", 6},
                         {"healing_pools", 25, "[[3,3],[7,7]]", 2},
                         {"royale", 24, "[]", 4}}) {
    SCOPED_TRACE(map + std::string(hazards));
    expect_equally_likely(outcomes(circling(turn, hazards, {"map=" + map}), "hazards", 3000),
                          count);
  }
}

TEST(Maps, FoodComesAtEachMapsOwnOdds) {
  struct Case {
    Map map;
    int chance;
    double share;
    int places;
  };
  for (const auto& [map, chance, share, places] :
       std::vector<Case>{{Map::arcade_maze, 3, 0.04, 12},
                         {Map::hz_islands_bridges, 11, 0.10, 114},
                         {Map::hz_castle_wall, 0, 1, 4}}) {
    Words settings = settings_for(map, 11);
    settings.push_back(fmt::format("food_chance={}", chance));
    constexpr int tries = 30'000;
    auto counts = outcomes(circling(10, "[[5,5],[5,6],[5,7]]", settings), "food", tries);
    EXPECT_NEAR(tries - counts["[]"], share * tries, 4 * std::sqrt(tries * share * (1 - share)));
    counts.erase("[]");
    expect_equally_likely(counts, places);
  }
}

TEST(Maps, EachStartIsEquallyLikely) {
  for (const auto& [map, seats, starts] :
       std::vector<std::tuple<Map, int, int>>{{Map::hz_hazard_pits, 2, 12},
                                              {Map::hz_islands_bridges, 2, 16},
                                              {Map::arcade_maze, 6, 24},
                                              {Map::hz_castle_wall, 3, 24}}) {
    const Position position(seats, settings_for(map, 11));
    std::map<std::string, int> counts;
    for (Seed seed = 0; seed < 1000; ++seed) {
      position->reset(seed);
      ++counts[position.json("snakes")];
    }
    expect_equally_likely(counts, starts);
  }
}

// Stored replays rely on these.
TEST(Maps, PlayNeverChanges) {
  constexpr std::array<std::uint64_t, names_of(Map{}).size()> hashes{
      0x514004666c18d9ecU, 0xe02ab9062f036774U, 0xa59fc6c65a429140U, 0x84d332d4c8b5f831U,
      0x811c86654e8a5d0bU, 0xff9ee0282ae4cb70U, 0x8ec2ecda76a3f956U, 0x8a0ac1860872274dU,
      0xdabafef101d7e5e6U, 0xc543c8c6b3211d3aU, 0x8ed09b1dd5d94392U, 0x61a0bee17c93681eU,
      0xa059e622d513324bU, 0x968905a237bcd42fU, 0x97458838464ea626U, 0xba71de19fac85fb5U,
      0xe81f1e0b3db6025fU, 0x1c38d456cfe5ff0bU, 0x4a142819adbed019U, 0x91b8995dae03a0e5U,
      0x9bb01abbbd5107e4U, 0x95ffa854659c1ce9U, 0x48fbafec712784a1U, 0xdf0e7a1c7bf52519U};
  for (std::size_t index = 0; index < hashes.size(); ++index) {
    Words settings = settings_for(Map(index), 11);
    settings.insert(settings.end(), {"hazard_damage=2", "shrink_every=30", "max_ticks=100"});
    Table table(game(), Words(4, "greedy"), settings);
    table.play(1);
    EXPECT_EQ(table.simulation().hash(), hashes[index]) << settings[0];
  }
}

TEST(Maps, RoyaleIsOneGameAsAMapOrARulesetOrBoth) {
  Table ruleset(game(), Words(4, "greedy"), Words{"ruleset=royale"});
  ruleset.play(5);
  for (const Words& settings : {Words{"map=royale"}, Words{"map=royale", "ruleset=royale"}}) {
    Table table(game(), Words(4, "greedy"), settings);
    table.play(5);
    EXPECT_EQ(table.simulation().hash(), ruleset.simulation().hash());
  }
}

TEST(Maps, ASnailsTrailIsAsDeepAsItIsLongThoughACellShowsFifteen) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[6,1],[7,1],[8,1],[9,1],[10,1],[10,0],[9,0],[8,0],[7,0],[6,0],[5,0],
          [4,0],[3,0],[2,0],[1,0],[0,0],[0,1],[0,2],[0,3],[0,4]]},{"body":[[2,4],[3,4]]}]})",
      {"map=snail_mode", "hazard_damage=2", "minimum_food=0", "food_chance=0"});
  position->step(tape_of(std::array{Move::left, Move::left}));
  EXPECT_EQ(std::ranges::count(position.snapshot().hazards, cell_at(0, 4)), 20);
  EXPECT_EQ(position.state().cells[spot_of(position.config(), cell_at(0, 4))] >> hazard_shift, 15);
  position->step(tape_of(std::array{Move::left, Move::left}));
  EXPECT_EQ(position.snapshot().snakes[1].health, 100 - 2 - 2 * 20);
}

TEST(Maps, ATrailToComeHurtsASnakeThatLeavesTheTopEdge) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[3,1],[3,0]]},{"health":20,"body":[[3,10],[3,9]]}]})",
      {"map=snail_mode"});
  position->step(tape_of(std::array{Move::up, Move::up}));
  EXPECT_EQ(position.snapshot().snakes[1].eliminated, Cause::hazard);
  EXPECT_EQ(position.json("hazards"), "[[3,0],[3,0],[3,9],[3,9]]");
}

TEST(Maps, AnEliminatedSnakeKeepsFoodOffItsPoints) {
  const auto position = Position::from_json(
      R"({"snakes":[{"health":1,"body":[[2,5],[1,5],[0,5]]},{"body":[[9,9],[9,8]]}]})",
      {"map=hz_castle_wall"});
  EXPECT_EQ(position.json().find("blocked_points"), std::string::npos);
  position->step(tape_of(std::array{Move::right, Move::up}));
  EXPECT_EQ(position.json("blocked_points"), "[[2,5]]");
}

TEST(Maps, BotsTakeDeadlyHazardsForWalls) {
  Words settings = settings_for(Map::arcade_maze, 0);
  settings.insert(settings.end(), {"ruleset=wrapped", "hazard_damage=100"});
  const Position position(1, settings);
  position->reset(1);
  EXPECT_EQ(flood_fill(position.state(), position.config(), 0).own,
            19 * 21 - position.snapshot().hazards.size() - 1);
  Table table(game(), Words{"random", "territory"}, settings);
  int turns = 0;
  for (Seed seed = 0; seed < 10; ++seed) turns += table.play(seed).ticks;
  EXPECT_GT(turns, 500);
}

TEST(Maps, SettingsThatAMapCannotPlayAreRefused) {
  const auto refusal_of = [](int seats, const Words& settings) {
    return refusal([&] { const Position position(seats, settings); });
  };
  EXPECT_TRUE(refusal_of(2, {"map=arcade_maze"}).ends_with("Set width=19 and height=21."));
  EXPECT_TRUE(refusal_of(5, {"map=hz_hazard_pits"}).ends_with("choose another map."));
  EXPECT_TRUE(refusal_of(2, {"map=royale", "shrink_every=0"}).starts_with("shrink_every is 0"));
  EXPECT_TRUE(refusal_of(2, {"map=sinkholes", "ruleset=royale"}).ends_with("or map=royale."));
  EXPECT_NE(refusal_of(1, {"map=solo_maze"}).find("solo_maze"), std::string::npos);
}

TEST(Maps, EveryMapPlaysOnAnyBoardIfAsked) {
  for (const std::string_view map : names_of(Map{})) {
    for (const auto& [width, height] : {std::pair(3, 3), std::pair(4, 25), std::pair(25, 6)}) {
      Table table(game(), Words(2, "random"),
                  Words{fmt::format("map={}", map), fmt::format("width={}", width),
                        fmt::format("height={}", height), "any_board=true", "shrink_every=1"});
      EXPECT_GT(table.play(1).ticks, 0);
      table.simulation().restore(Object(table.simulation().snapshot()).value());
    }
  }
}

}  // namespace
}  // namespace agon::battlesnake
