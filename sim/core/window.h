#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// A window is a square of bytes, one a cell, with the seat's own piece in its centre.
namespace agon::window {

inline constexpr int reach = 5;
inline constexpr int side = 2 * reach + 1;
inline constexpr int centre = side * side / 2;

// A row and the cells beyond it, as one vector of the kind that every CPU has.
using Row [[gnu::vector_size(16)]] = std::uint8_t;

inline Row load_row(const std::uint8_t* cells) {
  Row row;
  std::memcpy(&row, cells, sizeof row);
  return row;
}

// Fills a window with `row_at(dy)`. Each row spills into the next, which then overwrites that.
[[gnu::always_inline]] inline void fill(std::uint8_t* out, auto row_at) {
#pragma GCC unroll side
  for (int dy = -reach; dy < reach; ++dy, out += side) {
    const Row row = row_at(dy);
    std::memcpy(out, &row, sizeof row);
  }
  const auto [first, rest] = std::bit_cast<std::array<std::uint64_t, 2>>(row_at(reach));
  const auto end = static_cast<std::uint32_t>(rest << 8 | first >> 56);
  std::memcpy(out, &first, sizeof first);
  std::memcpy(out + side - sizeof end, &end, sizeof end);
}

constexpr bool shows(int offset) { return static_cast<unsigned>(offset + reach) < side; }

// The place of a cell at this offset. One that is out of sight goes to the centre, which spares a
// branch, so the centre must be written last.
constexpr int place_of(int dx, int dy) {
  return centre + ((dy * side + dx) & -(static_cast<int>(shows(dx)) & static_cast<int>(shows(dy))));
}

}  // namespace agon::window
