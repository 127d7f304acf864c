#include "replay/render/modeller.h"

#include "replay/render/frame_buffer.h"
#include "replay/render/geometry.h"
#include "runtime/error.h"

namespace agon::render {
namespace {

Point normal_of(Point a, Point b, Point c) {
  const std::array<std::int64_t, 3> u{b.x - a.x, b.y - a.y, b.z - a.z};
  const std::array<std::int64_t, 3> v{c.x - a.x, c.y - a.y, c.z - a.z};
  return direction_of(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                      u[0] * v[1] - u[1] * v[0]);
}

class Picture {
 public:
  explicit Picture(std::span<const std::string_view> rows) : rows_(rows.begin(), rows.end()) {}

  [[nodiscard]] char at(int x, int y) const {
    const bool inside = y >= 0 && y < std::ssize(rows_) && x >= 0 && x < std::ssize(rows_[y]);
    return inside ? rows_[y][x] : blank;
  }

  [[nodiscard]] int count(Rectangle area, char ink) const {
    int found = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) found += at(x, y) == ink ? 1 : 0;
    }
    return found;
  }

  // Erases and returns the run of one ink that starts at a pixel, grown downwards.
  Rectangle cut_from(int x, int y) {
    const char ink = at(x, y);
    Rectangle area{x, y, 1, 1};
    while (at(x + area.width, y) == ink) ++area.width;
    while (count({x, y + area.height, area.width, 1}, ink) == area.width) ++area.height;
    for (int row = y; row < y + area.height; ++row) {
      rows_[row].replace(x, area.width, area.width, blank);
    }
    return area;
  }

  static constexpr char blank = '.';

 private:
  std::vector<std::string> rows_;
};

}  // namespace

int Modeller::vertex(Point position) {
  if (shape_.vertices.size() == vertex_limit) {
    throw bad_input("a shape has at most {} vertices. Split this one.", vertex_limit);
  }
  shape_.vertices.push_back({position});
  return static_cast<int>(shape_.vertices.size()) - 1;
}

void Modeller::face(std::span<const int> corners) {
  for (std::size_t last = 2; last < corners.size(); ++last) {
    Face added{.paint = paint, .layer = static_cast<std::uint8_t>(layer)};
    std::ranges::copy(std::array{corners[0], corners[last - 1], corners[last]},
                      added.corners.begin());
    const auto corner = [&](int index) { return shape_.vertices[added.corners[index]].position; };
    added.normal = normal_of(corner(0), corner(1), corner(2));
    if (added.normal != Point{}) shape_.faces.push_back(added);
  }
}

void Modeller::polygon(std::span<const Point> outline) {
  std::vector<int> corners;
  for (const Point point : outline) corners.push_back(vertex(point));
  face(corners);
}

void Modeller::prism(std::span<const Point> outline, int height, int top_percent) {
  const int count = static_cast<int>(outline.size());
  Point sum;
  for (const Point point : outline) sum = {sum.x + point.x, sum.y + point.y};
  const auto inwards = [&](int position, int middle) {
    return middle + (position - middle) * top_percent / 100;
  };
  std::vector<Point> top;
  for (const Point point : outline) {
    top.push_back(
        {inwards(point.x, sum.x / count), inwards(point.y, sum.y / count), point.z + height});
  }
  for (int side = 0; side < count; ++side) {
    const int next = (side + 1) % count;
    polygon(std::array{outline[side], outline[next], top[next], top[side]});
  }
  polygon(top);
}

void Modeller::skin(int first, int columns, bool closed) {
  for (int row = first; row + columns < std::ssize(shape_.vertices); row += columns) {
    for (int column = 0; column < (closed ? columns : columns - 1); ++column) {
      const int here = row + column;
      const int next = row + (column + 1) % columns;
      face(std::array{here, here + columns, next + columns, next});
    }
  }
}

void Modeller::ring(Point centre, int inner_radius, int outer_radius) {
  // A thin ring shows its corners sooner than a disc does.
  const int sides = inner_radius == 0 ? 16 : 32;
  const int first = static_cast<int>(shape_.vertices.size());
  for (const int radius : {inner_radius, outer_radius}) {
    for (int side = 0; side < sides; ++side) vertex(ahead(centre, side * 256 / sides, radius));
  }
  skin(first, sides, /*closed=*/true);
}

void Modeller::ball(Point centre, Point radii) {
  constexpr int sides = 16;
  const int first = static_cast<int>(shape_.vertices.size());
  for (const int from_pole : {0, 16, 34, 54, 76, 100, 128}) {
    for (int side = 0; side < sides; ++side) {
      const Point way = ahead({}, side * 256 / sides, sine(from_pole));
      vertex({centre.x + way.x * radii.x / unit, centre.y + way.y * radii.y / unit,
              centre.z + cosine(from_pole) * radii.z / unit});
    }
  }
  skin(first, sides, /*closed=*/true);
}

void Modeller::tube(std::span<const Station> stations) {
  constexpr std::array arch{0, 26, 51, 77, 102, 128};
  const int first = static_cast<int>(shape_.vertices.size());
  for (const Station& station : stations) {
    for (const int angle : arch) {
      Point point =
          ahead(station.centre, station.heading - 64, cosine(angle) * station.radius / unit);
      point.z += sine(angle) * station.radius / unit;
      vertex(point);
    }
  }
  skin(first, arch.size(), /*closed=*/false);
}

void Modeller::sprite(std::span<const std::string_view> rows, const Inks& inks, int pixel,
                      int thickness) {
  const Picture whole(rows);
  Picture left(rows);
  const int height = static_cast<int>(rows.size());
  const int width = static_cast<int>(rows.front().size());
  const auto place = [&](int x, int y, int z) {
    return Point{x * pixel - width * pixel / 2, y * pixel - height * pixel / 2, z};
  };
  for (int index = 0; index < width * height; ++index) {
    const char ink = left.at(index % width, index / width);
    if (ink == Picture::blank) continue;
    const auto [x, y, w, h] = left.cut_from(index % width, index / width);
    const std::array front{place(x, y, thickness), place(x + w, y, thickness),
                           place(x + w, y + h, thickness), place(x, y + h, thickness)};
    const std::array<Rectangle, 4> beside{
        {{x, y - 1, w, 1}, {x + w, y, 1, h}, {x, y + h, w, 1}, {x - 1, y, 1, h}}};
    paint = *inks[static_cast<unsigned char>(ink)];
    for (int side = 0; side < 4 && thickness > 0; ++side) {
      if (whole.count(beside[side], Picture::blank) == 0) continue;
      const Point from = front[side];
      const Point to = front[(side + 1) % 4];
      polygon(std::array{Point{from.x, from.y}, Point{to.x, to.y}, to, from});
    }
    paint.glows = true;
    ++layer;
    polygon(front);
    --layer;
  }
}

Shape Modeller::finish() && {
  std::vector<std::array<std::int64_t, 3>> sums(shape_.vertices.size());
  for (const Face& each : shape_.faces) {
    for (const int corner : each.corners) {
      auto& [x, y, z] = sums[corner];
      x += each.normal.x;
      y += each.normal.y;
      z += each.normal.z;
    }
  }
  for (std::size_t index = 0; index < sums.size(); ++index) {
    const auto [x, y, z] = sums[index];
    shape_.vertices[index].normal = direction_of(x / 16, y / 16, z / 16);
  }
  return std::move(shape_);
}

}  // namespace agon::render
