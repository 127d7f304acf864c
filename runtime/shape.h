#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace agon::render {

struct Colour {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;

  constexpr bool operator==(const Colour&) const = default;
};

constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
          static_cast<std::uint8_t>(hex)};
}

constexpr Colour lit(Colour colour, int intensity) {
  const auto channel = [=](int level) {
    return static_cast<std::uint8_t>(level * intensity / 255);
  };
  return {channel(colour.r), channel(colour.g), channel(colour.b)};
}

// Seen from above, x is to the right, y is down, and z rises towards the eye.
struct Point {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  constexpr bool operator==(const Point&) const = default;
};

// The side of a grid cell, which is also the usual size of a shape.
inline constexpr int cell_size = 256;

// The length of a normal and of a light direction.
inline constexpr int unit = 16384;
// Each part is at most 2^29.
Point direction_of(std::int64_t x, std::int64_t y, std::int64_t z);

// A fixed colour plus a share of the object's own, so that one shape serves every seat.
struct Paint {
  Colour fixed;
  std::uint8_t own_percent = 0;
  bool glows = false;  // light does not change it

  [[nodiscard]] constexpr Colour on(Colour own) const {
    const auto channel = [this](int base, int added) {
      return static_cast<std::uint8_t>(std::min(255, base + added * own_percent / 100));
    };
    return {channel(fixed.r, own.r), channel(fixed.g, own.g), channel(fixed.b, own.b)};
  }

  constexpr bool operator==(const Paint&) const = default;
};

struct Vertex {
  Point position;
  Point normal;
};

struct Face {
  std::array<std::uint16_t, 3> corners{};  // clockwise, seen from outside
  Point normal;
  Paint paint;
  std::uint8_t layer = 0;  // added to the object's
};

// How a shape looks among character cells, in the colour of its object.
struct Glyph {
  std::string text;     // ASCII, repeated across the object; empty leaves the object out
  bool filled = false;  // the colour goes behind the text
};

// A mesh, or a sprite whose rectangles have become faces. It is centred on (0, 0) and faces up.
struct Shape {
  std::string name;
  std::vector<Vertex> vertices;
  std::vector<Face> faces;
  std::array<Glyph, 4> glyphs;  // heading up, right, down and left
};

// The shapes of one text. They never change, so any number of scenes and apps can share them.
struct Art {
  std::vector<Shape> shapes;

  // Throws bad input for an unknown name.
  const Shape& operator[](std::string_view name) const;
};

// The faces that the top-down camera can see, in the order that it draws them: all that a
// two-dimensional canvas needs of a shape.
std::vector<Face> faces_from_above(const Shape& shape);

}  // namespace agon::render
