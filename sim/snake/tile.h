#pragma once

#include <cassert>
#include <cstdint>

#include "sim/snake/torus.h"

namespace agon::snake {

// What lies on a cell. Plugins read these numbers, so they can never change:
//
//   0 empty    1..9 fruit of that value    10 magic fruit    11 remains    191 wall
//   128 + 4 * seat + direction: a snake, and the way from this cell towards its head
using Tile = std::uint8_t;

inline constexpr Tile empty_tile = 0;
inline constexpr Tile magic_tile = 10;
inline constexpr Tile remains_tile = 11;
inline constexpr Tile wall_tile = 191;
inline constexpr Tile blocked_bit = 128;

inline constexpr int max_fruit_value = 9;
inline constexpr int magic_points = 10;

// Magic fruit has the value 0.
constexpr Tile fruit_tile(int value) { return value == 0 ? magic_tile : value; }
constexpr Tile snake_tile(int seat, Direction link) {
  return blocked_bit + 4 * seat + index_of(link);
}

constexpr bool is_empty(Tile tile) { return tile == empty_tile; }
constexpr bool is_fruit(Tile tile) { return tile != empty_tile && tile <= magic_tile; }
constexpr bool is_remains(Tile tile) { return tile == remains_tile; }
constexpr bool is_wall(Tile tile) { return tile == wall_tile; }
constexpr bool is_blocked(Tile tile) { return tile >= blocked_bit; }
constexpr bool is_snake(Tile tile) { return is_blocked(tile) && !is_wall(tile); }

// Of a snake's tile.
constexpr int owner_of(Tile tile) {
  assert(is_snake(tile));
  return (tile - blocked_bit) / 4;
}
constexpr Direction link_of(Tile tile) { return Direction(tile % 4); }

// What eating it scores.
constexpr int points_of(Tile tile) {
  static_assert(magic_tile == magic_points);
  return (is_fruit(tile) ? tile : 0) + (is_remains(tile) ? 1 : 0);
}

}  // namespace agon::snake
