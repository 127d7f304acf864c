#pragma once

#include "sim/core/random.h"
#include "sim/snake/board.h"

namespace agon::snake {

// A set of directions, one bit each.
using Moves = unsigned;

constexpr Moves only(Direction direction) { return 1U << index_of(direction); }
constexpr bool has(Moves moves, Direction direction) { return (moves & only(direction)) != 0; }

// The moves that enter neither a snake nor a wall.
constexpr Moves open_moves(const Board& board, const Torus& torus, Spot from) {
  const auto& [left, up, right, down] = torus.around(from);
  const auto blocked = [&](Spot spot) { return Moves{board[spot]} & blocked_bit; };
  return (blocked(left) + 2 * blocked(up) + 4 * (blocked(right) + 2 * blocked(down))) / blocked_bit ^ 15;
}

// One of `moves`, chosen evenly; `keep` if there is none.
inline Action any_of(Moves moves, Stream& stream) {
  constexpr int slots = 12;  // divisible by every count of moves
  static constexpr auto choices = [] {
    std::array<std::array<Action, 16>, 16> table{};
    for (Moves set = 1; set < 16; ++set) {
      for (int slot = 0, way = 0; slot < slots; way = (way + 1) % 4) {
        if (has(set, directions[way])) table[set][slot++] = action_of(directions[way]);
      }
    }
    return table;
  }();
  return choices[moves][stream.below(slots)];
}

}  // namespace agon::snake
