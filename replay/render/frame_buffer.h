#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/shape.h"

namespace agon::render {

// Pixels, each way.
inline constexpr int size_limit = 4096;

// The values of type B.
enum class Format : std::uint8_t { planar = 1, chunky8 = 2, chunky15 = 4, chunky24 = 5 };

// Pixels, top row first. A planar row holds each plane's bits in turn, the lowest plane first.
struct FrameBuffer {
  Format format{};
  int width = 0;
  int height = 0;
  int planes = 0;  // of a planar buffer
  int row_bytes = 0;
  std::uint8_t* pixels = nullptr;

  // A buffer of this format and size, without its pixels yet.
  static FrameBuffer layout(Format format, int width, int height, int planes);

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(row_bytes) * height; }
  [[nodiscard]] std::span<std::uint8_t> bytes() const { return {pixels, size()}; }
  [[nodiscard]] std::uint8_t* row(int y) const { return pixels + std::ptrdiff_t{row_bytes} * y; }

  // A palette index, 15 bits of colour, or 0xBBGGRR, as the format has it.
  [[nodiscard]] std::uint32_t pixel(int x, int y) const;
};

// The palette of planar buffers.
inline constexpr std::array vga_colours{rgb(0x000000), rgb(0x0000AA), rgb(0x00AA00), rgb(0x00AAAA),
                                        rgb(0xAA0000), rgb(0xAA00AA), rgb(0xAA5500), rgb(0xAAAAAA),
                                        rgb(0x555555), rgb(0x5555FF), rgb(0x55FF55), rgb(0x55FFFF),
                                        rgb(0xFF5555), rgb(0xFF55FF), rgb(0xFFFF55), rgb(0xFFFFFF)};
int nearest_vga_colour(Colour colour, int planes = 4);

// The palette of chunky8 buffers: six levels of each channel.
inline constexpr int cube_colours = 216;
constexpr Colour cube_colour(int index) {
  return rgb(51 * (index / 36 << 16 | index / 6 % 6 << 8 | index % 6));
}

struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
};

// Clipped to the buffer. Draws nothing in a format that it does not know.
void fill(const FrameBuffer& buffer, Rectangle area, Colour colour);

}  // namespace agon::render
