#include <algorithm>

#include "replay/render/geometry.h"
#include "replay/render/modules/builtin.h"

namespace agon::render {
namespace {

struct Edge {
  const ScreenVertex* top;
  const ScreenVertex* bottom;

  // The first pixel of a row whose centre is on the edge or to its right. It is exact, so faces
  // that share the edge neither overlap nor leave a gap.
  [[nodiscard]] int first_pixel(int row) const {
    const std::int64_t height = bottom->y - top->y;
    const std::int64_t crossing =
        (top->x - subpixels / 2) * height + below_top(row) * (bottom->x - top->x);
    return static_cast<int>(-floor_divide(-crossing, subpixels * height));
  }

  [[nodiscard]] int intensity(int row) const {
    const std::int64_t change = (bottom->intensity - top->intensity) * std::int64_t{1 << 16};
    return (top->intensity << 16) +
           static_cast<int>(change * below_top(row) / (bottom->y - top->y));
  }

  [[nodiscard]] std::int64_t below_top(int row) const {
    return row * subpixels + subpixels / 2 - top->y;
  }
};

// Cuts the waiting triangles into spans of pixels, one for each row, until its buffer is full.
template <bool Shaded>
class Broker {
 public:
  static Need need(const Tags& tags) { return {MemoryPool::bytes_for<Span>(capacity(tags))}; }

  Broker(const Tags& tags, Pools& pools) : spans_(pools.fast.take<Span>(capacity(tags))) {}

  void run(Frame& frame) {
    area_ = viewport(frame.tags);
    count_ = 0;
    while (!frame.waiting.empty() && count_ + area_.height <= spans_.size()) {
      add_triangle(frame, frame.waiting.front());
      frame.waiting = frame.waiting.subspan(1);
    }
    frame.spans = spans_.first(count_);
  }

 private:
  // Room for the tallest triangle, and few enough more to stay in the cache.
  static std::size_t capacity(const Tags& tags) { return tags.number(TagId::height) + 1024; }

  void add_triangle(const Frame& frame, std::uint32_t number) {
    const auto& corners = frame.triangles[number].corners;
    const ScreenVertex* top = &frame.vertices[corners[0]];
    const ScreenVertex* middle = &frame.vertices[corners[1]];
    const ScreenVertex* bottom = &frame.vertices[corners[2]];
    if (middle->y < top->y) std::swap(top, middle);
    if (bottom->y < middle->y) std::swap(middle, bottom);
    if (middle->y < top->y) std::swap(top, middle);

    const bool bulges_left = std::int64_t{middle->x - top->x} * (bottom->y - top->y) <
                             std::int64_t{middle->y - top->y} * (bottom->x - top->x);
    const Edge longest{top, bottom};
    for (const Edge& side : {Edge{top, middle}, Edge{middle, bottom}}) {
      const int end = std::min(first_pixel_from(side.bottom->y), area_.y + area_.height);
      for (int row = std::max(first_pixel_from(side.top->y), area_.y); row < end; ++row) {
        add_span(number, row, bulges_left ? side : longest, bulges_left ? longest : side);
      }
    }
  }

  void add_span(std::uint32_t triangle, int row, const Edge& left, const Edge& right) {
    const int start = left.first_pixel(row);
    const int end = right.first_pixel(row);
    const int first = std::max(start, area_.x);
    const int last = std::min(end, area_.x + area_.width) - 1;
    if (first > last) return;
    Span& span =
        spans_[count_++] = {static_cast<std::int16_t>(row), static_cast<std::int16_t>(first),
                            static_cast<std::int16_t>(last), triangle};
    if constexpr (Shaded) {
      const int at_start = left.intensity(row);
      span.step = (right.intensity(row) - at_start) / (end - start);
      span.intensity = at_start + span.step * (first - start) + span.step / 2;
    }
  }

  std::span<Span> spans_;
  std::size_t count_ = 0;
  Rectangle area_;
};

}  // namespace

void add_brokers(Registry& registry) {
  registry.add(make_module<Broker<false>>("edges", Slot::broker, {1, 0, 1, 1}));
  registry.add(make_module<Broker<true>>("shade", Slot::broker, {1, 0, 2, 3}));
}

}  // namespace agon::render
