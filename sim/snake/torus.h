#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/core/cell.h"
#include "sim/core/fields.h"

namespace agon::snake {

inline constexpr int max_width = 128;
inline constexpr int max_height = 64;
inline constexpr int max_cells = max_width * max_height;

// A cell as one number, y * 128 + x, whatever the board's width.
using Spot = std::uint16_t;

constexpr Spot spot_of(Cell cell) { return cell.y * max_width + cell.x; }
constexpr Cell cell_of(Spot spot) { return cell_at(spot % max_width, spot / max_width); }

// x grows rightwards and y downwards.
enum class Direction : std::uint8_t { left, up, right, down };
constexpr auto names_of(Direction) { return name_list("left", "up", "right", "down"); }

inline constexpr std::array directions{Direction::left, Direction::up, Direction::right,
                                       Direction::down};

constexpr int index_of(Direction direction) { return static_cast<int>(direction); }
constexpr Direction opposite(Direction direction) { return Direction(index_of(direction) ^ 2); }
constexpr bool is_level(Direction direction) { return index_of(direction) % 2 == 0; }
constexpr Cell offset_of(Direction direction) {
  constexpr std::array<Cell, 4> offsets{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
  return offsets[index_of(direction)];
}

// The geometry of a board whose opposite edges join.
class Torus {
 public:
  Torus() = default;
  Torus(int width, int height) : width_(width), height_(height) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const auto at = [](int column, int row) { return spot_of(cell_at(column, row)); };
        around_[at(x, y)] = {at((x == 0 ? width : x) - 1, y), at(x, (y == 0 ? height : y) - 1),
                             at(x + 1 == width ? 0 : x + 1, y), at(x, y + 1 == height ? 0 : y + 1)};
      }
    }
  }

  [[nodiscard]] constexpr int width() const { return width_; }
  [[nodiscard]] constexpr int height() const { return height_; }

  [[nodiscard]] constexpr bool contains(Cell cell) const {
    return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && cell.y < height_;
  }

  [[nodiscard]] constexpr Cell wrapped(std::int64_t x, std::int64_t y) const {
    return cell_at(wrap(x, width_), wrap(y, height_));
  }

  // Any number of steps, negative ones too.
  [[nodiscard]] constexpr Cell move_cell(Cell cell, Direction direction, int steps) const {
    const Cell offset = offset_of(direction);
    return wrapped(cell.x + std::int64_t{steps} * offset.x,
                   cell.y + std::int64_t{steps} * offset.y);
  }

  // The four neighbours, by direction.
  [[nodiscard]] constexpr const std::array<Spot, 4>& around(Spot spot) const {
    return around_[spot];
  }
  [[nodiscard]] constexpr Spot next(Spot spot, Direction direction) const {
    return around_[spot][index_of(direction)];
  }

  // Steps along the axes, the short way round.
  [[nodiscard]] constexpr int distance(Cell from, Cell to) const {
    const int across = std::max(from.x - to.x, to.x - from.x);
    const int down = std::max(from.y - to.y, to.y - from.y);
    return std::min(across, width_ - across) + std::min(down, height_ - down);
  }

 private:
  int width_ = 0;
  int height_ = 0;
  std::array<std::array<Spot, 4>, max_cells> around_{};
};

}  // namespace agon::snake
