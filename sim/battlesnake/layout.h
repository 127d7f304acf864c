#pragma once

#include <array>
#include <cstdint>

#include "sim/core/fields.h"

namespace agon::battlesnake {

inline constexpr int max_side = 25;
inline constexpr int max_cells = max_side * max_side;

enum class Move : std::uint8_t { up, down, left, right };
constexpr auto names_of(Move) { return name_list("up", "down", "left", "right"); }
inline constexpr std::array all_moves{Move::up, Move::down, Move::left, Move::right};

// Each move's bit in a set of moves. The order is the one in which a NeighbourWindow gathers them.
inline constexpr std::array move_bits{8, 2, 1, 4};

// Tables for an even pick, without a branch, among the moves that are not blocked. Entry `roll`
// holds a move in two bits for each of the 16 sets of blocked moves. A roll of 0..3 is even among
// one, two or four moves, but not among three. So the sets that leave three have a table of their
// own, for a roll of 0..2. Each table has zeros for the other's sets, so the two can be ORed.
constexpr std::array<int, 4> pick_table(bool of_three) {
  std::array<int, 4> table{};
  for (int blocked = 0; blocked < 16; ++blocked) {
    FixedVector<int, 4> moves;
    for (int move = 0; move < 4; ++move) {
      if (blocked == 15 || (blocked & move_bits[move]) == 0) moves.push_back(move);
    }
    if ((moves.size() == 3) != of_three) continue;
    for (int roll = 0; roll < 4; ++roll) table[roll] |= moves[roll % moves.size()] << 2 * blocked;
  }
  return table;
}
inline constexpr auto picks_of_three = pick_table(true);
inline constexpr auto picks_of_four = pick_table(false);

// A storage names each cell by a number, its spot, such that a move is an addition. A Layout holds
// what to add. One match and a batch number their cells differently, so each has its own.
struct Layout {
  int origin = 0;              // the spot of (0, 0)
  std::array<int, 4> steps{};  // by move
  std::array<int, 4> wraps{};  // by move: from just off the board to the opposite edge

  constexpr Layout() = default;
  constexpr Layout(int first, int east, int north, int width, int height)
      : origin(first),
        steps{north, -north, -east, east},
        wraps{times(-height, north), times(height, north), times(width, east),
              times(-width, east)} {}

  [[nodiscard]] constexpr int north() const { return steps[0]; }
  [[nodiscard]] constexpr int east() const { return steps[3]; }

 private:
  static constexpr int times(std::uint32_t a, std::uint32_t b) { return static_cast<int>(a * b); }
};

// One match: a spot is an index into rows of bytes inside a ring of wall.
inline constexpr int grid_bytes = 736;  // 27 rows of 27, rounded up to whole vectors
static_assert(grid_bytes >= (max_side + 2) * (max_side + 2) && grid_bytes % 16 == 0);
constexpr Layout grid_layout(int width, int height) {
  return {width + 3, 1, width + 2, width, height};
}

// A batch has no room for a ring of wall, so its spots carry their own test for the edge. The top
// byte is y * width + x. Below it are four fields of six bits: the distances to the left, right,
// bottom and top edges, each under a guard bit that is set. A move adds 1 to one distance and takes
// 1 from the opposite one. A move over an edge takes a distance below 0, which borrows its guard
// bit. So a spot is on the board just when all four guards are set.
inline constexpr int max_batch_cells = 128;
inline constexpr int lane_index_shift = 24;
inline constexpr int lane_guards = 0b100000'100000'100000'100000;
static_assert(max_side < 32, "a distance must fit under its guard bit");
constexpr Layout lane_layout(int width, int height) {
  return {lane_guards + ((width - 1) << 6) + ((height - 1) << 18),
          (1 << lane_index_shift) + 1 - (1 << 6),
          (width << lane_index_shift) + (1 << 12) - (1 << 18), width, height};
}

// Lets a batch find a head's blocked moves with one read of a plane, not four. On a board of under
// 16 columns, the 32 bits that start at the cell below the head hold all four of its neighbours.
// `neighbours` masks them out. A product is a sum of shifted copies, and `gather_neighbours` is
// chosen so that the four bits land at the top, in the order of `move_bits`, while no other copies
// overlap and carry into them. `gather_guards` does the same for the edges that the head touches.
struct NeighbourWindow {
  bool usable = false;
  int row = 0;  // as a part of a spot
  int neighbours = 0;
  int gather_neighbours = 0;
  int gather_guards = 1 << 23 | 1 << 19 | 1 << 12 | 1 << 8;
};
constexpr NeighbourWindow neighbour_window(int width) {
  if (width < 5 || width >= 16) return {};
  return {true, width << lane_index_shift, 1 | 0b101 << (width - 1) | 1 << 2 * width,
          1 << 29 | 1 << (29 - width) | 1 << (31 - 2 * width)};
}

}  // namespace agon::battlesnake
