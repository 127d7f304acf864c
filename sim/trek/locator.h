#pragma once

#include <array>

#include "sim/core/seats.h"
#include "sim/trek/geometry.h"
#include "sim/trek/numbers.h"

namespace agon::trek {

// Narrows up to 32 numbered things to those that may be in range of a point, in two loads. The
// world is cut into columns and rows, and each holds the set of things that are in range of it.
class Locator {
 public:
  constexpr Locator() = default;
  constexpr Locator(Torus world, int range)
      : strips_(strip(world.size)), reach_(std::min(strip(range + width - 1), strips_ / 2)) {}

  // Everything in range, and perhaps more.
  [[nodiscard]] constexpr Seats near(Point point) const {
    return columns_[strip(point.x)] & rows_[strip(point.y)];
  }

  // Adds a thing, or takes away one that is there.
  constexpr void toggle(int number, Point point) {
    toggle(columns_, number, point.x);
    toggle(rows_, number, point.y);
  }

  constexpr void move(int number, Point from, Point to) {
    move(columns_, number, from.x, to.x);
    move(rows_, number, from.y, to.y);
  }

 private:
  // Every world is a whole number of strips wide.
  static constexpr int width = world_per_ship;
  static_assert(world_base % width == 0);
  using Strips = std::array<Seats, max_world / width>;

  static constexpr int strip(int coordinate) {
    return static_cast<int>(static_cast<unsigned>(coordinate) / width);
  }

  constexpr void toggle(Strips& strips, int number, int coordinate) const {
    int index = strip(coordinate) - reach_;
    if (index < 0) index += strips_;
    for (int left = std::min(2 * reach_ + 1, strips_); left > 0; --left) {
      strips[index].bits ^= 1U << number;
      index = index + 1 == strips_ ? 0 : index + 1;
    }
  }

  constexpr void move(Strips& strips, int number, int from, int to) const {
    if (strip(from) == strip(to)) [[likely]]
      return;
    toggle(strips, number, from);
    toggle(strips, number, to);
  }

  int strips_ = 0;
  int reach_ = 0;
  Strips columns_{};
  Strips rows_{};
};

}  // namespace agon::trek
