#pragma once

#include <bit>
#include <cstring>

#include "sim/snake/board.h"

namespace agon::snake {

// Calls `visit(cell)` for each cell that holds `tile`, in reading order. It tests eight at a time.
inline void for_each_cell_with(const Board& board, const Torus& torus, Tile tile, auto visit) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t ones = 0x0101010101010101;
  constexpr std::uint64_t low_bits = 0x7f * ones;
  const int width = torus.width();
  for (int y = 0; y < torus.height(); ++y) {
    for (int first = 0; first < width; first += 8) {
      std::uint64_t tiles = 0;
      std::memcpy(&tiles, &board.grid[y * max_width + first], sizeof tiles);
      // A byte of `unlike` is 0 where the tile matches. Adding 0x7f to its low bits sets its top
      // bit unless they are 0, and never carries, so `found` has the top bit of just those bytes.
      const std::uint64_t unlike = tiles ^ (tile * ones);
      std::uint64_t found = ~(((unlike & low_bits) + low_bits) | unlike | low_bits);
      for (; found != 0; found &= found - 1) {
        const int x = first + std::countr_zero(found) / 8;
        if (x < width) visit(cell_at(x, y));
      }
    }
  }
}

}  // namespace agon::snake
