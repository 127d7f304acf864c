#pragma once

#include <cstring>

#include "replay/render/frame_buffer.h"

// One struct a format, so that a drawing routine is written once for all of them. `fill` sets
// `count` pixels of a row, from x on, to a value that `encode` gave.
namespace agon::render {

struct Planar {
  static constexpr Format format = Format::planar;

  static std::uint32_t encode(Colour colour, const FrameBuffer& buffer) {
    return nearest_vga_colour(colour, buffer.planes);
  }
  static std::uint32_t read(const FrameBuffer& buffer, int x, int y) {
    const int plane_bytes = buffer.row_bytes / buffer.planes;
    std::uint32_t value = 0;
    for (int plane = 0; plane < buffer.planes; ++plane) {
      value |= (buffer.row(y)[plane * plane_bytes + x / 8] >> (7 - x % 8) & 1) << plane;
    }
    return value;
  }
  static void fill(const FrameBuffer& buffer, int x, int y, int count, std::uint32_t value) {
    const int plane_bytes = buffer.row_bytes / buffer.planes;
    for (int byte = x / 8; byte * 8 < x + count; ++byte) {
      const int before = std::max(x - byte * 8, 0);
      const int until = std::min(x + count - byte * 8, 8);
      const int mask = 0xFF >> before & ~(0xFF >> until);
      for (int plane = 0; plane < buffer.planes; ++plane) {
        std::uint8_t& bits = buffer.row(y)[plane * plane_bytes + byte];
        bits = (value >> plane & 1) != 0 ? bits | mask : bits & ~mask;
      }
    }
  }
};

// Whole bytes a pixel, the low byte of a value first.
template <int Bytes>
struct Chunky {
  static std::uint32_t read(const FrameBuffer& buffer, int x, int y) {
    std::uint32_t value = 0;
    std::memcpy(&value, buffer.row(y) + std::ptrdiff_t{x} * Bytes, Bytes);
    return value;
  }
  static void fill(const FrameBuffer& buffer, int x, int y, int count, std::uint32_t value) {
    constexpr std::ptrdiff_t block = 16;
    std::uint8_t* const start = buffer.row(y) + std::ptrdiff_t{x} * Bytes;
    std::ptrdiff_t done = 0;
    const auto set_until = [&](std::ptrdiff_t end) {
      for (; done < end; ++done) std::memcpy(start + done * Bytes, &value, Bytes);
    };
    // A long run repeats its first pixels in blocks, which compile to vector moves.
    set_until(std::min<std::ptrdiff_t>(count, block));
    for (; done + block <= count; done += block) {
      std::memcpy(start + done * Bytes, start, block * Bytes);
    }
    set_until(count);
  }
};

struct Chunky8 : Chunky<1> {
  static constexpr Format format = Format::chunky8;

  static std::uint32_t encode(Colour colour, const FrameBuffer& /*buffer*/) {
    const auto level = [](int channel) { return (5 * channel + 127) / 255; };
    return 36 * level(colour.r) + 6 * level(colour.g) + level(colour.b);
  }
  static Colour decode(std::uint32_t value) { return cube_colour(static_cast<int>(value)); }
};

struct Chunky15 : Chunky<2> {
  static constexpr Format format = Format::chunky15;

  static std::uint32_t encode(Colour colour, const FrameBuffer& /*buffer*/) {
    return colour.r >> 3 << 10 | colour.g >> 3 << 5 | colour.b >> 3;
  }
  static Colour decode(std::uint32_t value) {
    return rgb((value >> 10 << 16 | (value >> 5 & 31) << 8 | (value & 31)) << 3);
  }
};

struct Chunky24 : Chunky<3> {
  static constexpr Format format = Format::chunky24;

  static std::uint32_t encode(Colour colour, const FrameBuffer& /*buffer*/) {
    return colour.r | colour.g << 8 | colour.b << 16;
  }
  static Colour decode(std::uint32_t value) {
    const Colour reversed = rgb(value);
    return {reversed.b, reversed.g, reversed.r};
  }
};

// Calls `use` with the struct of a format, or not at all for an unknown one.
void with_pixels(Format format, auto use) {
  switch (format) {
    case Format::planar: return use(Planar{});
    case Format::chunky8: return use(Chunky8{});
    case Format::chunky15: return use(Chunky15{});
    case Format::chunky24: return use(Chunky24{});
  }
}

}  // namespace agon::render
