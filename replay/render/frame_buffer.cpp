#include "replay/render/frame_buffer.h"

#include "replay/render/pixels.h"

namespace agon::render {

FrameBuffer FrameBuffer::layout(Format format, int width, int height, int planes) {
  FrameBuffer buffer{format, width, height, planes};
  switch (format) {
    case Format::planar: buffer.row_bytes = (width + 7) / 8 * planes; break;
    case Format::chunky8: buffer.row_bytes = width; break;
    case Format::chunky15: buffer.row_bytes = 2 * width; break;
    case Format::chunky24: buffer.row_bytes = 3 * width; break;
  }
  return buffer;
}

std::uint32_t FrameBuffer::pixel(int x, int y) const {
  std::uint32_t value = 0;
  with_pixels(format, [&](auto kind) { value = kind.read(*this, x, y); });
  return value;
}

int nearest_vga_colour(Colour colour, int planes) {
  if (planes == 1) return colour == Colour{} ? 0 : 1;
  const auto distance = [colour](Colour other) {
    const int r = colour.r - other.r;
    const int g = colour.g - other.g;
    const int b = colour.b - other.b;
    return r * r + g * g + b * b;
  };
  const auto choices = std::span(vga_colours).first(1 << planes);
  return static_cast<int>(std::ranges::min_element(choices, {}, distance) - choices.begin());
}

void fill(const FrameBuffer& buffer, Rectangle area, Colour colour) {
  const int left = std::max(area.x, 0);
  const int right = std::min(area.x + area.width, buffer.width);
  const int bottom = std::min(area.y + area.height, buffer.height);
  if (left >= right) return;
  with_pixels(buffer.format, [&](auto kind) {
    const std::uint32_t value = kind.encode(colour, buffer);
    for (int y = std::max(area.y, 0); y < bottom; ++y) {
      kind.fill(buffer, left, y, right - left, value);
    }
  });
}

}  // namespace agon::render
