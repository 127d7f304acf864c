#pragma once

#include <array>
#include <cassert>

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
      : strips_(strip(world.size)),
        reach_(std::min(strip(range + width - 1), strips_ / 2)),
        span_(std::min(2 * reach_ + 1, strips_)) {}

  // Everything in range, and perhaps more.
  [[nodiscard]] constexpr Seats near(Point point) const {
    assert(strip(point.x) < strips_ && strip(point.y) < strips_);
    return columns_[strip(point.x)] & rows_[strip(point.y)];
  }

  // Adds a thing, or takes away one that is there.
  constexpr void toggle(int number, Point point) {
    toggle(columns_, number, point.x);
    toggle(rows_, number, point.y);
  }

  // By less than the width of a strip.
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
    assert(coordinate >= 0);
    return static_cast<int>(static_cast<unsigned>(coordinate) / width);
  }

  [[nodiscard]] constexpr int wrapped(int index) const {
    if (index >= strips_) return index - strips_;
    return index < 0 ? index + strips_ : index;
  }

  constexpr void toggle(Strips& strips, int number, int coordinate) const {
    const int first = wrapped(strip(coordinate) - reach_);
    for (int step = 0; step < span_; ++step) strips[wrapped(first + step)].bits ^= 1U << number;
  }

  // Only the strips at the two ends of its span change.
  constexpr void move(Strips& strips, int number, int from, int to) const {
    const int was = strip(from);
    const int is = strip(to);
    if (was == is) [[likely]]
      return;
    assert(is == wrapped(was + 1) || was == wrapped(is + 1));
    assert(strips[was].contains(number));
    const int first = wrapped((is == wrapped(was + 1) ? was : is) - reach_);
    strips[first].bits ^= 1U << number;
    strips[wrapped(first + span_)].bits ^= 1U << number;
  }

  int strips_ = 0;
  int reach_ = 0;
  int span_ = 0;  // the strips that hold each thing
  Strips columns_{};
  Strips rows_{};
};

}  // namespace agon::trek
