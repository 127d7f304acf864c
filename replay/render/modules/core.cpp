#include <algorithm>

#include "replay/render/modules/builtin.h"
#include "replay/render/modules/lens.h"

namespace agon::render {
namespace {

// A sort key is the layer, then the nearness, then the triangle's number.
constexpr int number_bits = 23;
constexpr int depth_bits = 31;

FinePoint in_world(const Object& object, Point local) {
  constexpr int divisor = full_scale / fine;
  FinePoint point{std::int64_t{local.x} * object.scale.x / divisor,
                  std::int64_t{local.y} * object.scale.y / divisor,
                  std::int64_t{local.z} * object.scale.z / divisor};
  turn(point.x, point.y, object.heading);
  return {point.x + std::int64_t{fine} * object.position.x,
          point.y + std::int64_t{fine} * object.position.y,
          point.z + std::int64_t{fine} * object.position.z};
}

Point turned(Point normal, int heading) {
  turn(normal.x, normal.y, heading);
  return normal;
}

// Transforms, culls, clips, projects and sorts.
template <class AnyLens>
class Core {
 public:
  static Need need(const Tags& tags) {
    const std::size_t vertices = tags.number(TagId::max_vertices);
    const std::size_t faces = tags.number(TagId::max_faces);
    return {MemoryPool::bytes_for<FinePoint>(vertices) +
            MemoryPool::bytes_for<ScreenVertex>(vertices) + MemoryPool::bytes_for<Triangle>(faces) +
            MemoryPool::bytes_for<std::uint64_t>(faces) +
            MemoryPool::bytes_for<std::uint32_t>(faces)};
  }

  Core(const Tags& tags, Pools& pools)
      : in_view_(pools.fast.take<FinePoint>(tags.number(TagId::max_vertices))),
        vertices_(pools.fast.take<ScreenVertex>(in_view_.size())),
        triangles_(pools.fast.take<Triangle>(tags.number(TagId::max_faces))),
        keys_(pools.fast.take<std::uint64_t>(triangles_.size())),
        order_(pools.fast.take<std::uint32_t>(triangles_.size())) {}

  void run(Frame& frame) {
    area_ = viewport(frame.tags);
    farthest_ = frame.tags.number(TagId::cut_distance) * fine;
    vertex_count_ = triangle_count_ = dropped_ = 0;
    const AnyLens lens(frame.scene, area_);
    for (const Object& object : frame.scene.objects()) add_object(lens, object);

    const auto keys = keys_.first(triangle_count_);
    std::ranges::sort(keys);
    std::ranges::transform(keys, order_.begin(), [](std::uint64_t key) {
      return static_cast<std::uint32_t>(key % (1 << number_bits));
    });
    frame.vertices = vertices_.first(vertex_count_);
    frame.triangles = triangles_.first(triangle_count_);
    frame.waiting = order_.first(triangle_count_);
    frame.dropped_faces += dropped_;
  }

 private:
  using Corners = std::array<std::uint32_t, 3>;

  void add_object(const AnyLens& lens, const Object& object) {
    const Shape& shape = *object.shape;
    const std::uint32_t base = vertex_count_;
    if (base + shape.vertices.size() > vertices_.size()) {
      dropped_ += shape.faces.size();
      return;
    }
    for (const Vertex& vertex : shape.vertices) {
      add_vertex(lens, lens.view(in_world(object, vertex.position)),
                 turned(vertex.normal, object.heading));
    }
    for (const Face& face : shape.faces) {
      const Corners corners{base + face.corners[0], base + face.corners[1], base + face.corners[2]};
      const std::array depths{in_view_[corners[0]].z, in_view_[corners[1]].z,
                              in_view_[corners[2]].z};
      const std::int64_t closest = std::ranges::min(depths);
      const std::int64_t depth = depths[0] + depths[1] + depths[2];
      if (closest > farthest_) continue;
      if (closest >= lens.nearest()) {
        add_triangle(object, face, corners, depth);
      } else if (std::ranges::max(depths) > lens.nearest()) {
        add_clipped(lens, object, face, corners, depth);
      }
    }
  }

  std::uint32_t add_vertex(const AnyLens& lens, FinePoint point, Point normal) {
    in_view_[vertex_count_] = point;
    vertices_[vertex_count_] = point.z >= lens.nearest() ? lens.project(point) : ScreenVertex{};
    vertices_[vertex_count_].normal = normal;
    return vertex_count_++;
  }

  // Cuts away the part of a face that is too near the eye, which leaves three or four corners.
  void add_clipped(const AnyLens& lens, const Object& object, const Face& face, Corners corners,
                   std::int64_t depth) {
    if (vertex_count_ + 2 > vertices_.size()) {
      ++dropped_;
      return;
    }
    const std::int64_t plane = lens.nearest();
    FixedVector<std::uint32_t, 4> kept;
    for (int side = 0; side < 3; ++side) {
      std::uint32_t inside = corners[side];
      std::uint32_t outside = corners[(side + 1) % 3];
      const bool starts_inside = in_view_[inside].z >= plane;
      if (starts_inside) kept.push_back(inside);
      if (starts_inside == (in_view_[outside].z >= plane)) continue;
      // Measured from the same end whichever face asks, so that neighbours still meet.
      if (!starts_inside) std::swap(inside, outside);
      const FinePoint a = in_view_[inside];
      const FinePoint b = in_view_[outside];
      constexpr std::int64_t whole = 1 << 20;
      const std::int64_t share = (a.z - plane) * whole / (a.z - b.z);
      const FinePoint cut{a.x + (b.x - a.x) * share / whole, a.y + (b.y - a.y) * share / whole,
                          plane};
      kept.push_back(add_vertex(lens, cut, vertices_[inside].normal));
    }
    for (int last = 2; last < kept.size(); ++last) {
      add_triangle(object, face, {kept[0], kept[last - 1], kept[last]}, depth);
    }
  }

  void add_triangle(const Object& object, const Face& face, Corners corners, std::int64_t depth) {
    if (!may_show(vertices_[corners[0]], vertices_[corners[1]], vertices_[corners[2]])) return;
    if (triangle_count_ == triangles_.size()) {
      ++dropped_;
      return;
    }
    constexpr std::int64_t deepest = (std::int64_t{1} << depth_bits) - 1;
    const std::uint64_t layer = object.layer + face.layer;
    const std::uint64_t nearness = deepest - std::clamp<std::int64_t>(depth, 0, deepest);
    keys_[triangle_count_] = (layer << depth_bits | nearness) << number_bits | triangle_count_;
    triangles_[triangle_count_++] = {corners, turned(face.normal, object.heading),
                                     face.paint.on(object.colour), face.paint.glows};
  }

  // It faces the eye, and its bounding box holds the centre of a pixel in view.
  [[nodiscard]] bool may_show(const ScreenVertex& a, const ScreenVertex& b,
                              const ScreenVertex& c) const {
    const auto covers = [](std::initializer_list<int> positions, int start, int length) {
      return std::max(first_pixel_from(std::min(positions)), start) <
             std::min(first_pixel_from(std::max(positions)), start + length);
    };
    return std::int64_t{b.x - a.x} * (c.y - a.y) > std::int64_t{b.y - a.y} * (c.x - a.x) &&
           covers({a.x, b.x, c.x}, area_.x, area_.width) &&
           covers({a.y, b.y, c.y}, area_.y, area_.height);
  }

  std::span<FinePoint> in_view_;
  std::span<ScreenVertex> vertices_;
  std::span<Triangle> triangles_;
  std::span<std::uint64_t> keys_;
  std::span<std::uint32_t> order_;
  std::uint32_t vertex_count_ = 0;
  std::uint32_t triangle_count_ = 0;
  std::uint32_t dropped_ = 0;
  Rectangle area_;
  std::int64_t farthest_ = 0;
};

}  // namespace

void add_cores(Registry& registry) {
  registry.add(make_module<Core<Orthographic>>("ortho", Slot::core, {1}));
  registry.add(make_module<Core<Perspective>>("persp", Slot::core, {1}));
}

}  // namespace agon::render
