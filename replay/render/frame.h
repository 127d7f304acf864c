#pragma once

#include <span>

#include "replay/render/frame_buffer.h"
#include "replay/render/tags.h"
#include "runtime/scene.h"

// What the modules hand one another while a frame is made: layout 1 of type A.
namespace agon::render {

// Bits 0 to 15 are shared with the app, and the rest are the engine's.
struct Flag {
  static constexpr std::uint32_t paused = 1 << 0;
  static constexpr std::uint32_t overflow = 1 << 1;  // the last frame dropped faces
  static constexpr std::uint32_t shared = 0xFFFF;
  static constexpr std::uint32_t refresh = 1 << 16;
};

inline constexpr int subpixels = 16;

// The first pixel whose centre is at or after a position in sixteenths.
constexpr int first_pixel_from(int position) { return (position + subpixels / 2 - 1) >> 4; }

struct ScreenVertex {
  std::int32_t x = 0;  // in sixteenths of a pixel
  std::int32_t y = 0;
  Point normal;
  std::uint8_t intensity = 255;
};

struct Triangle {
  std::array<std::uint32_t, 3> corners{};
  Point normal;
  Colour colour;
  bool glows = false;
  std::uint8_t intensity = 255;
};

struct Span {
  std::int16_t y = 0;
  std::int16_t first = 0;
  std::int16_t last = 0;
  std::uint32_t triangle = 0;
  // With type C 2 only, in 65536ths: the intensity at `first`, and its step for each pixel.
  std::int32_t intensity = 0;
  std::int32_t step = 0;
};

struct Frame {
  const Tags& tags;
  const Scene& scene;
  std::uint32_t flags = 0;

  // From Display.
  FrameBuffer buffer;
  FrameBuffer shown;

  // From TDCore; Light fills in the intensities.
  std::span<ScreenVertex> vertices;
  std::span<Triangle> triangles;
  std::span<const std::uint32_t> waiting;  // triangles in drawing order
  std::int64_t dropped_faces = 0;

  // From Broker, which takes as many waiting triangles as it has room for. Broker and Draw take
  // turns until none waits.
  std::span<const Span> spans;
};

// The part of the buffer that shows the scene.
inline Rectangle viewport(const Tags& tags) {
  const int height = static_cast<int>(tags.number(TagId::height));
  const int top = std::min(static_cast<int>(tags.number(TagId::top_margin)), height);
  return {0, top, static_cast<int>(tags.number(TagId::width)), height - top};
}

}  // namespace agon::render
