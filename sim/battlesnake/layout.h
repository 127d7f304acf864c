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

// Each move's bit in a set of moves, in the order that a batch finds cheapest.
inline constexpr std::array move_bits{8, 2, 1, 4};

// Tables for an even pick among the moves that are not blocked. An entry has two bits for each of
// the 16 sets of blocked moves. A pick of three needs a roll of 0..2; one of 0..3 serves the rest.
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

// A storage names each cell by a number, its spot, such that a move is an addition.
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
constexpr Layout grid_layout(int width, int height) {
  return {width + 3, 1, width + 2, width, height};
}

// A batch: the top byte of a spot is y * width + x. Below it are the distances to the four edges,
// five bits each, and above each a guard bit that a move over that edge borrows.
inline constexpr int max_batch_cells = 128;
inline constexpr int lane_index_shift = 24;
inline constexpr int lane_guards = 0b100000'100000'100000'100000;
constexpr Layout lane_layout(int width, int height) {
  return {lane_guards + ((width - 1) << 6) + ((height - 1) << 18),
          (1 << lane_index_shift) + 1 - (1 << 6),
          (width << lane_index_shift) + (1 << 12) - (1 << 18), width, height};
}

// On a narrow board with walls, the 32 bits of a plane from the cell below a spot hold all four of
// its neighbours. Each product gathers four bits at the top, in the order of `move_bits`; its other
// terms fall clear of them and of each other.
struct LaneWindow {
  bool usable = false;
  int row = 0;  // as a part of a spot
  int neighbours = 0;
  int gather_neighbours = 0;
  int gather_guards = 1 << 23 | 1 << 19 | 1 << 12 | 1 << 8;
};
constexpr LaneWindow lane_window(int width, bool wrapped) {
  if (wrapped || width < 5 || width >= 16) return {};
  return {true, width << lane_index_shift, 1 | 0b101 << (width - 1) | 1 << 2 * width,
          1 << 29 | 1 << (29 - width) | 1 << (31 - 2 * width)};
}

}  // namespace agon::battlesnake
