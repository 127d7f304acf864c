#pragma once

#include "runtime/shape.h"
#include "sim/core/trig.h"

namespace agon::render {

static_assert(unit == trig_one);

// Turns (a, b) so that the a axis moves towards the b axis: clockwise, for x and y.
template <class Number>
constexpr void turn(Number& a, Number& b, int angle) {
  const std::int64_t turned = std::int64_t{a} * cosine(angle) - std::int64_t{b} * sine(angle);
  b = static_cast<Number>((std::int64_t{a} * sine(angle) + std::int64_t{b} * cosine(angle)) / unit);
  a = static_cast<Number>(turned / unit);
}

// The point `distance` away along a heading.
constexpr Point ahead(Point from, int heading, int distance) {
  Point offset{0, -distance};
  turn(offset.x, offset.y, heading);
  return {from.x + offset.x, from.y + offset.y, from.z};
}

// For a positive divisor.
constexpr std::int64_t floor_divide(std::int64_t number, std::int64_t divisor) {
  return number / divisor - (number % divisor < 0 ? 1 : 0);
}

}  // namespace agon::render
