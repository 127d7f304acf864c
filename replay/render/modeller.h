#pragma once

#include <optional>
#include <span>

#include "runtime/shape.h"

namespace agon::render {

// A place along a tube: its centre line, the way that it runs there, and its girth.
struct Station {
  Point centre;
  int heading = 0;
  int radius = 0;
};

// Turns solids into the faces of a shape. Outlines are convex, and clockwise from above.
class Modeller {
 public:
  static constexpr int vertex_limit = 65536;

  explicit Modeller(std::string_view name) : shape_{std::string(name)} {}

  // For the faces that follow.
  Paint paint{.own_percent = 100};
  int layer = 0;

  // Faces that share a vertex are lit as one smooth surface. Throws bad input past the limit.
  int vertex(Point position);
  void face(std::span<const int> corners);

  void polygon(std::span<const Point> outline);
  // The top is `top_percent` of the outline's size, so 100 is upright and 0 comes to a point.
  void prism(std::span<const Point> outline, int height, int top_percent);
  void ring(Point centre, int inner_radius, int outer_radius);
  void ball(Point centre, Point radii);
  // Half round, lying on the ground.
  void tube(std::span<const Station> stations);
  // A picture in which each character with an ink is a square pixel. Its front is one layer up.
  using Inks = std::array<std::optional<Paint>, 256>;
  void sprite(std::span<const std::string_view> rows, const Inks& inks, int pixel, int thickness);

  [[nodiscard]] Shape& shape() { return shape_; }
  // Works out the normals of the vertices.
  [[nodiscard]] Shape finish() &&;

 private:
  // Joins each row of `columns` vertices, from `first` on, to the next row.
  void skin(int first, int columns, bool closed);

  Shape shape_;
};

}  // namespace agon::render
