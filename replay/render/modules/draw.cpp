#include "replay/render/modules/builtin.h"
#include "replay/render/pixels.h"

namespace agon::render {
namespace {

template <class Pixels>
void draw_flat(void* /*data*/, Frame& frame) {
  const FrameBuffer buffer = frame.buffer;
  const Triangle* encoded = nullptr;
  std::uint32_t value = 0;
  for (const Span& span : frame.spans) {
    if (const Triangle* triangle = &frame.triangles[span.triangle]; triangle != encoded) {
      value = Pixels::encode(lit(triangle->colour, triangle->intensity), buffer);
      encoded = triangle;
    }
    Pixels::fill(buffer, span.first, span.y, span.last - span.first + 1, value);
  }
}

template <class Pixels>
void draw_shaded(void* /*data*/, Frame& frame) {
  const FrameBuffer buffer = frame.buffer;
  for (const Span& span : frame.spans) {
    const Triangle triangle = frame.triangles[span.triangle];
    if (triangle.glows || span.step == 0) {
      const Colour colour = lit(triangle.colour, triangle.glows ? 255 : span.intensity >> 16);
      Pixels::fill(buffer, span.first, span.y, span.last - span.first + 1,
                   Pixels::encode(colour, buffer));
      continue;
    }
    for (int x = span.first, intensity = span.intensity; x <= span.last; ++x) {
      Pixels::fill(buffer, x, span.y, 1,
                   Pixels::encode(lit(triangle.colour, intensity >> 16), buffer));
      intensity += span.step;
    }
  }
}

template <class Pixels>
void dim_while_paused(void* /*data*/, Frame& frame) {
  if ((frame.flags & Flag::paused) == 0) return;
  const FrameBuffer buffer = frame.buffer;
  for (int y = 0; y < buffer.height; ++y) {
    for (int x = 0; x < buffer.width; ++x) {
      const Colour colour = Pixels::decode(Pixels::read(buffer, x, y));
      const Colour halved = rgb(colour.r / 2 << 16 | colour.g / 2 << 8 | colour.b / 2);
      Pixels::fill(buffer, x, y, 1, Pixels::encode(halved, buffer));
    }
  }
}

template <class Pixels>
constexpr auto type_b = static_cast<std::uint8_t>(Pixels::format);

template <class Pixels>
constexpr Module flat(std::string_view name) {
  return {.name = name,
          .slot = Slot::draw,
          .types = {1, type_b<Pixels>, 1, 1},
          .run = draw_flat<Pixels>};
}

template <class Pixels>
constexpr Module shaded(std::string_view name) {
  return {.name = name,
          .slot = Slot::draw,
          .types = {1, type_b<Pixels>, 2, 3},
          .run = draw_shaded<Pixels>};
}

template <class Pixels>
constexpr Module dim(std::string_view name) {
  return {.name = name,
          .slot = Slot::fx,
          .types = {0, type_b<Pixels>},
          .run = dim_while_paused<Pixels>};
}

}  // namespace

void add_draws(Registry& registry) {
  registry.add(flat<Planar>("flat1"));
  registry.add(flat<Chunky8>("flat8"));
  registry.add(flat<Chunky15>("flat15"));
  registry.add(flat<Chunky24>("flat24"));
  registry.add(shaded<Chunky15>("shade15"));
  registry.add(shaded<Chunky24>("shade24"));
}

void add_effects(Registry& registry) {
  registry.add({.name = "none", .slot = Slot::fx});
  registry.add(dim<Chunky8>("dim8"));
  registry.add(dim<Chunky15>("dim15"));
  registry.add(dim<Chunky24>("dim24"));
}

}  // namespace agon::render
