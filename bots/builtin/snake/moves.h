#pragma once

#include "sim/snake/board.h"

namespace agon::snake {

// A set of directions, one bit each.
using Moves = unsigned;

inline constexpr Moves all_moves = 15;

constexpr Moves only(Direction direction) { return 1U << index_of(direction); }
constexpr bool has(Moves moves, Direction direction) { return (moves & only(direction)) != 0; }

// The moves that enter a snake or a wall.
constexpr Moves blocked_moves(const Board& board, const Torus& torus, Spot from) {
  const auto& [left, up, right, down] = torus.around(from);
  const auto bit = [&](Spot spot) { return Moves{board[spot]} / blocked_bit; };
  return bit(left) + 2 * bit(up) + 4 * (bit(right) + 2 * bit(down));
}

constexpr Moves open_moves(const Board& board, const Torus& torus, Spot from) {
  return all_moves ^ blocked_moves(board, torus, from);
}

}  // namespace agon::snake
