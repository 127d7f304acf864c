#pragma once

#include <cstdint>

namespace agon {

// A place on a grid.
struct Cell {
  std::int16_t x = 0;
  std::int16_t y = 0;

  constexpr bool operator==(const Cell&) const = default;

  static constexpr bool written_as_list = true;
  static constexpr void fields(auto&& field) {
    field("x", &Cell::x);
    field("y", &Cell::y);
  }
};

constexpr Cell cell_at(int x, int y) {
  return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
}

// The remainder that is never negative, for boards whose edges join.
constexpr int wrap(std::int64_t value, int size) {
  const int rest = static_cast<int>(value % size);
  return rest < 0 ? rest + size : rest;
}

}  // namespace agon
