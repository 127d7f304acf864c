#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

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

// The move along each heading.
constexpr std::array<Offset, 256> moves_of(int distance) {
  std::array<Offset, 256> moves;
  for (int heading = 0; heading < 256; ++heading)
    moves[heading] = Offset::towards(heading, distance);
  return moves;
}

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

  // The offset without its signs, which takes less work.
  [[nodiscard]] constexpr Offset gap(Point a, Point b) const {
    return {gap(a.x, b.x), gap(a.y, b.y)};
  }
  [[nodiscard]] constexpr bool within(Point a, Point b, int range) const {
    return gap(a.x, b.x) <= range && gap(a, b).within(range);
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
  [[nodiscard]] constexpr int gap(int a, int b) const {
    const int direct = a - b < 0 ? b - a : a - b;
    return std::min(direct, size - direct);
  }
  [[nodiscard]] constexpr int wrapped(int coordinate) const {
    if (static_cast<unsigned>(coordinate) < static_cast<unsigned>(size)) [[likely]]
      return coordinate;
    return coordinate < 0 ? coordinate + size : coordinate - size;
  }
};

// The steps of the short way round, in -127..128. Positive is clockwise.
constexpr int turn_between(int from, int to) { return ((to - from + 127) & 255) - 127; }

// The nearest heading, 0..32, to each slope right of straight up, in 1024ths.
inline constexpr auto headings_by_slope = [] {
  std::array<std::uint8_t, 1025> headings{};
  std::uint8_t heading = 0;
  for (int slope = 0; slope <= 1024; ++slope) {
    const Offset offset{slope, -1024};
    if (offset.across(heading) > -offset.across(heading + 1)) ++heading;
    headings[slope] = heading;
  }
  return headings;
}();

// The heading that points along an offset.
constexpr std::uint8_t heading_of(Offset offset) {
  const int wide = offset.x < 0 ? -offset.x : offset.x;
  const int high = offset.y < 0 ? -offset.y : offset.y;
  int heading = headings_by_slope[1024 * std::min(wide, high) / std::max({wide, high, 1})];
  if (wide > high) heading = 64 - heading;
  if (offset.y > 0) heading = 128 - heading;
  return static_cast<std::uint8_t>(offset.x < 0 ? -heading : heading);
}

}  // namespace agon::trek
