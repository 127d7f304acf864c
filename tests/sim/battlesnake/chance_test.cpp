#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "runtime/error.h"
#include "tests/sim/battlesnake/position.h"

namespace agon::battlesnake {
namespace {

using Place = std::pair<int, int>;
using Places = std::set<Place>;
using Counts = std::map<Place, int>;

Places places_of(const auto& cells) {
  Places places;
  for (const Cell cell : cells) places.emplace(cell.x, cell.y);
  return places;
}

Place head_of(const Snapshot& snapshot, int seat) {
  return {snapshot.snakes[seat].body[0].x, snapshot.snakes[seat].body[0].y};
}

Places cells_where(int width, int height, auto wanted) {
  Places places;
  for (int x = 0; x < width; ++x) {
    for (int y = 0; y < height; ++y) {
      if (wanted(x, y)) places.emplace(x, y);
    }
  }
  return places;
}

// Exactly these places come up, and evenly by a chi-squared test.
void expect_even(const Counts& counts, const Places& places) {
  Places seen;
  double total = 0;
  for (const auto& [place, count] : counts) {
    seen.insert(place);
    total += count;
  }
  ASSERT_EQ(seen, places);
  const auto cells = static_cast<double>(places.size());
  double chi_squared = 0;
  for (const auto& entry : counts) chi_squared += std::pow(entry.second - total / cells, 2);
  EXPECT_LT(chi_squared / (total / cells), cells + 4 * std::sqrt(2 * cells) + 4);
}

void for_openings(int seats, const Words& settings, auto visit) {
  const Position position(seats, settings);
  for (Seed seed = 0; seed < 3000; ++seed) {
    position->reset(seed);
    visit(position.snapshot());
  }
}

const Places corners{{1, 1}, {1, 9}, {9, 1}, {9, 9}};
const Places corners_and_sides{{1, 1}, {1, 9}, {9, 1}, {9, 9}, {1, 5}, {5, 1}, {5, 9}, {9, 5}};

TEST(Opening, UpToEightSnakesFillTheCornersOrTheSidesFirst) {
  std::array<Counts, 8> heads;
  for_openings(8, {}, [&](const Snapshot& start) {
    for (int seat = 0; seat < 8; ++seat) {
      ++heads[seat][head_of(start, seat)];
      ASSERT_EQ(corners.count(head_of(start, seat)) == corners.count(head_of(start, 0)), seat < 4);
    }
  });
  for (const Counts& counts : heads) expect_even(counts, corners_and_sides);
}

TEST(Opening, EachSnakeHasFoodOnItsOuterSideAndOneItemIsInTheCentre) {
  std::map<Place, Counts> food;
  for_openings(1, {}, [&](const Snapshot& start) {
    Places items = places_of(start.food);
    ASSERT_EQ(items.erase({5, 5}), 1U);
    ASSERT_EQ(items.size(), 1U);
    ++food[head_of(start, 0)][*items.begin()];
  });
  expect_even(food[{1, 1}], {{0, 2}, {2, 0}});
  expect_even(food[{1, 5}], {{0, 4}, {0, 6}});
  expect_even(food[{9, 1}], {{8, 0}, {10, 2}});
  expect_even(food[{5, 9}], {{4, 10}, {6, 10}});
}

TEST(Opening, ACrowdGoesRoundTheQuadrants) {
  Counts last;
  const auto quadrant = [](Place at) { return (at.first > 9 ? 1 : 0) + (at.second > 9 ? 2 : 0); };
  for_openings(10, {"width=19", "height=19"}, [&](const Snapshot& start) {
    ++last[head_of(start, 9)];
    for (int seat = 1; seat < 10; ++seat) {
      ASSERT_EQ(quadrant(head_of(start, seat)), (quadrant(head_of(start, 0)) + seat) % 4);
    }
  });
  const std::set<int> lines{3, 6, 12, 15};
  expect_even(last, cells_where(19, 19, [&](int x, int y) {
                return lines.contains(x) && lines.contains(y);
              }));
}

TEST(Opening, OtherBoardsUseTheEvenCellsButTheCentre) {
  Counts heads;
  for_openings(3, {"width=6", "height=5"}, [&](const Snapshot& start) {
    ++heads[head_of(start, 2)];
    ASSERT_EQ(start.food.size(), 3);
  });
  expect_even(heads, cells_where(6, 5, [](int x, int y) {
                return (x + y) % 2 == 0 && Place(x, y) != Place(2, 2);
              }));
}

TEST(Opening, EverySquareAndSeatCountGivesALegalStartWithTheRightFood) {
  for (int side = 7; side <= max_side; ++side) {
    for (int seats = 1; seats <= max_snakes; ++seats) {
      const Position position(seats,
                              {fmt::format("width={}", side), fmt::format("height={}", side)});
      for (Seed seed = 0; seed < 10; ++seed) {
        position->reset(seed);
        ASSERT_EQ(position.snapshot().food.size(), seats <= 4 || side >= 11 ? seats + 1 : 1);
        ASSERT_NO_THROW(position->restore(position->snapshot())) << position.json();
      }
    }
  }
}

TEST(Opening, ConstrictorHasNoFood) {
  const Position position(2, {"ruleset=constrictor"});
  position->reset(1);
  EXPECT_EQ(position.json("food"), "[]");
}

TEST(Opening, ABoardWithoutRoomIsRefused) {
  EXPECT_THROW(Position(9, {"width=5", "height=5"}), Error);
  EXPECT_THROW(Position(5, {"width=3", "height=3"}), Error);
  EXPECT_NO_THROW(Position(9, {"width=5", "height=4"}));
}

// Plays one turn of a snake that goes left along the edge of a wrapped 5x4 board, under many lucks.
void for_outcomes(Words settings, auto visit) {
  settings.insert(settings.begin(), {"ruleset=wrapped", "width=5", "height=4"});
  const auto position =
      Position::from_json(R"({"snakes":[{"body":[[1,0],[2,0],[3,0]]}],"food":[[4,3]]})", settings);
  State state = position.state();
  for (Seed seed = 0; seed < 6000; ++seed) {
    state.luck = Stream(seed);
    position.set_state(state);
    position->step(tape_of(std::array{Move::left}));
    Places spawned = places_of(position.snapshot().food);
    spawned.erase({4, 3});
    visit(position.snapshot(), spawned);
  }
}

// Cells across a wrapped edge from the head are among them, and so is the one that the tail left.
const Places fit_for_food = cells_where(5, 4, [](int x, int y) {
  return !Places{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {4, 3}}.contains({x, y});
});

TEST(Food, ComesOneTimeInAHundredLessThanTheSetting) {
  for (const int setting : {0, 1, 2, 15, 100, 101}) {
    double items = 0;
    for_outcomes({fmt::format("food_chance={}", setting)}, [&](auto&, const Places& spawned) {
      items += static_cast<double>(spawned.size());
    });
    const double chance = std::max(setting - 1, 0) / 100.0;
    EXPECT_NEAR(items, 6000 * chance, 3.5 * std::sqrt(6000 * chance * (1 - chance))) << setting;
  }
}

TEST(Food, ThatComesByChanceFallsEvenlyOverTheFitCells) {
  Counts counts;
  for_outcomes({"food_chance=15"}, [&](auto&, const Places& spawned) {
    for (const Place& place : spawned) ++counts[place];
  });
  expect_even(counts, fit_for_food);
}

TEST(Food, IsToppedUpEvenlyOverTheFitCellsAndNoFurther) {
  for (const int minimum : {2, 5, 15, 100}) {
    Counts counts;
    for_outcomes({"food_chance=101", fmt::format("minimum_food={}", minimum)},
                 [&](auto&, const Places& spawned) {
                   ASSERT_EQ(spawned.size(), std::min(minimum - 1, 15));
                   for (const Place& place : spawned) ++counts[place];
                 });
    expect_even(counts, fit_for_food);
  }
}

TEST(Food, IsEvenOnABoardTooCrowdedToGuessAFreeCell) {
  const Position position(1, {"width=25", "height=25", "minimum_food=616"});
  const auto snapshot = std::make_unique<Snapshot>();
  snapshot->snakes.resize_for_overwrite(1);
  snapshot->snakes[0].body.assign(3, cell_at(0, 0));
  const Places free{{2, 0}, {3, 0}, {24, 0}, {12, 12}, {0, 24}, {24, 24}};
  const Places taken{{0, 0}, {0, 1}, {1, 1}, {0, 2}};
  for (const auto& [x, y] : cells_where(25, 25, [](int, int) { return true; })) {
    if (!free.contains({x, y}) && !taken.contains({x, y})) snapshot->food.push_back(cell_at(x, y));
  }
  position->restore(Value::of(*snapshot));
  State state = position.state();
  Counts counts;
  for (Seed seed = 0; seed < 3000; ++seed) {
    state.luck = Stream(seed);
    position.set_state(state);
    position->step(tape_of(std::array{Move::up}));
    ASSERT_EQ(position.state().food_count, 616);
    for (const auto& [x, y] : free) {
      const int cell = position.state().cells[spot_of(position.config(), cell_at(x, y))];
      if ((cell & food_bit) != 0) ++counts[{x, y}];
    }
  }
  expect_even(counts, free);
}

TEST(Royale, EachSideIsAsLikelyToMoveIn) {
  std::map<Places, int> strips;
  for_outcomes({"ruleset=royale", "shrink_every=1"},
               [&](const Snapshot& next, auto&) { ++strips[places_of(next.hazards)]; });
  EXPECT_EQ(strips.size(), 4U);
  EXPECT_NEAR(strips[cells_where(5, 4, [](int x, int) { return x == 0; })], 1500, 130);
  EXPECT_NEAR(strips[cells_where(5, 4, [](int x, int) { return x == 4; })], 1500, 130);
  EXPECT_NEAR(strips[cells_where(5, 4, [](int, int y) { return y == 0; })], 1500, 130);
  EXPECT_NEAR(strips[cells_where(5, 4, [](int, int y) { return y == 3; })], 1500, 130);
}

TEST(Royale, ShrinksOnScheduleUntilAllIsHazard) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[0,0],[1,0],[1,1]]}],"turn":1})",
      {"ruleset=royale", "shrink_every=3", "hazard_damage=0", "minimum_food=0", "food_chance=0"});
  const std::array circle{Move::up, Move::right, Move::down, Move::left};
  int hazards = 0;
  for (int turn = 2; turn < 80; ++turn) {
    position->step(tape_of(std::span(circle).subspan((turn - 2) % 4, 1)));
    const Snapshot& now = position.snapshot();
    ASSERT_EQ(now.hazards.size() > hazards, turn % 3 == 0 && hazards < 121) << turn;
    hazards = now.hazards.size();
    const Rectangle safe = *now.safe;
    const Places outside = cells_where(11, 11, [&](int x, int y) {
      return x < safe.left || x > safe.right || y < safe.bottom || y > safe.top;
    });
    ASSERT_EQ(places_of(now.hazards), outside);
    ASSERT_EQ(hazards, outside.size());
  }
  EXPECT_EQ(hazards, 121);
}

}  // namespace
}  // namespace agon::battlesnake
