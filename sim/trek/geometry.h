#pragma once

#include <cstdint>
#include <cstdlib>

#include "sim/core/fields.h"
#include "sim/core/trig.h"

// Heading 0 is up and 64 is right; y grows downwards.
namespace agon::trek {

struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;

  constexpr auto operator<=>(const Point&) const = default;

  static constexpr bool written_as_list = true;
  static constexpr void fields(auto&& field) {
    field("x", &Point::x);
    field("y", &Point::y);
  }
};

struct Offset {
  std::int32_t x = 0;
  std::int32_t y = 0;

  static constexpr Offset towards(int heading, int length) {
    return {length * sine(heading) / trig_one, -length * cosine(heading) / trig_one};
  }

  constexpr Offset operator+(Offset other) const { return {x + other.x, y + other.y}; }

  [[nodiscard]] constexpr std::int64_t squared() const {
    return std::int64_t{x} * x + std::int64_t{y} * y;
  }
  [[nodiscard]] constexpr int length() const { return static_cast<int>(square_root(squared())); }
  // The same as length() <= range.
  [[nodiscard]] constexpr bool within(std::int64_t range) const {
    return squared() < (range + 1) * (range + 1);
  }

  // The parts along a heading and to the right of it, times trig_one.
  [[nodiscard]] constexpr std::int64_t along(int heading) const {
    return std::int64_t{x} * sine(heading) - std::int64_t{y} * cosine(heading);
  }
  [[nodiscard]] constexpr std::int64_t across(int heading) const {
    return std::int64_t{x} * cosine(heading) + std::int64_t{y} * sine(heading);
  }
};

// A square world whose edges join.
struct Torus {
  std::int32_t size = 0;

  [[nodiscard]] constexpr bool contains(Point point) const {
    return point.x >= 0 && point.x < size && point.y >= 0 && point.y < size;
  }

  // The short way.
  [[nodiscard]] constexpr Offset offset(Point from, Point to) const {
    return {shortest(to.x - from.x), shortest(to.y - from.y)};
  }

  // Neither part of the offset may be longer than the world.
  [[nodiscard]] constexpr Point moved(Point from, Offset by) const {
    return {wrapped(from.x + by.x), wrapped(from.y + by.y)};
  }

 private:
  [[nodiscard]] constexpr int shortest(int difference) const {
    if (2 * difference > size) return difference - size;
    return 2 * difference <= -size ? difference + size : difference;
  }
  [[nodiscard]] constexpr int wrapped(int coordinate) const {
    if (coordinate >= size) return coordinate - size;
    return coordinate < 0 ? coordinate + size : coordinate;
  }
};

// The steps of the short way round, in -127..128. Positive is clockwise.
constexpr int turn_between(int from, int to) { return ((to - from + 127) & 255) - 127; }

// The heading that points most nearly along an offset.
constexpr std::uint8_t heading_of(Offset offset) {
  int heading = offset.x < 0 ? 128 : 0;
  for (int steps = 64; steps > 0; steps /= 2) {
    heading += offset.across(heading + steps) >= 0 ? steps : 0;
  }
  const bool next_is_nearer = offset.across(heading) > -offset.across(heading + 1);
  return static_cast<std::uint8_t>(heading + (next_is_nearer ? 1 : 0));
}

}  // namespace agon::trek
