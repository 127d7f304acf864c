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
  const auto bit = [&](Spot spot) { return Moves{board[spot]} & blocked_bit; };
  return (bit(left) + 2 * bit(up) + 4 * (bit(right) + 2 * bit(down))) / blocked_bit;
}

constexpr Moves open_moves(const Board& board, const Torus& torus, Spot from) {
  return all_moves ^ blocked_moves(board, torus, from);
}

// The moves that could end in a clash with another snake's head.
constexpr Moves contested_moves(const Board& board, const Torus& torus, int seat) {
  const Spot head = board.snakes[seat].head;
  Moves contested = 0;
  for (const Player& rival : board.snakes) {
    if (rival.status != Status::alive || rival.head == head) continue;
    if (torus.distance(cell_of(head), cell_of(rival.head)) > 2) continue;
    for (const Direction direction : directions) {
      const Spot target = torus.next(head, direction);
      if (torus.distance(cell_of(target), cell_of(rival.head)) <= 1) contested |= only(direction);
    }
  }
  return contested;
}

// Those of `moves` that are not in `unwanted`, or all of them if that leaves none.
constexpr Moves avoiding(Moves moves, Moves unwanted) {
  return (moves & ~unwanted) != 0 ? moves & ~unwanted : moves;
}

// The one of `moves` with the highest `merit(direction)`; `keep` if there is none.
constexpr Action best_of(Moves moves, auto merit) {
  Action best = Action::keep;
  std::int64_t highest = std::numeric_limits<std::int64_t>::min();
  for (const Direction direction : directions) {
    if (!has(moves, direction)) continue;
    const std::int64_t earned = merit(direction);
    best = earned > highest ? action_of(direction) : best;
    highest = std::max(highest, earned);
  }
  return best;
}

// Null while there is no fruit.
constexpr const Fruit* nearest_fruit(const Board& board, const Torus& torus, Cell from) {
  if (board.fruit.empty()) return nullptr;
  return std::ranges::min_element(
      board.fruit, {}, [&](const Fruit& fruit) { return torus.distance(from, fruit.cell); });
}

}  // namespace agon::snake
