#include "runtime/shape.h"

#include <tuple>

#include "runtime/text.h"
#include "sim/core/trig.h"

namespace agon::render {

Point direction_of(std::int64_t x, std::int64_t y, std::int64_t z) {
  if (x == 0 && y == 0 && z == 0) return {};
  // Short vectors are lengthened first, since the root is rounded to a whole number.
  const std::int64_t factor = 1 + (1 << 24) / std::max({std::abs(x), std::abs(y), std::abs(z)});
  x *= factor;
  y *= factor;
  z *= factor;
  const std::int64_t length = square_root(x * x + y * y + z * z);
  const auto scaled = [=](std::int64_t part) { return static_cast<int>(part * unit / length); };
  return {scaled(x), scaled(y), scaled(z)};
}

const Shape& Art::operator[](std::string_view name) const {
  const auto found = std::ranges::find(shapes, name, &Shape::name);
  return found != shapes.end() ? *found : choose_named("shape", name, shapes);
}

std::vector<Face> faces_from_above(const Shape& shape) {
  std::vector<Face> faces = shape.faces;
  std::erase_if(faces, [](const Face& face) { return face.normal.z <= 0; });
  std::ranges::stable_sort(faces, {}, [&](const Face& face) {
    int height = 0;
    for (const int corner : face.corners) height += shape.vertices[corner].position.z;
    return std::tuple(face.layer, height);
  });
  return faces;
}

}  // namespace agon::render
