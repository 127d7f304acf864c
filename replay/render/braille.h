#pragma once

#include "replay/render/frame_buffer.h"

namespace agon::render {

inline constexpr int braille_width = 2;
inline constexpr int braille_height = 4;

// What one dot adds to the blank character.
constexpr int braille_dot(int across, int down) {
  constexpr std::array<std::array<int, braille_height>, braille_width> dots{
      {{1, 2, 4, 64}, {8, 16, 32, 128}}};
  return dots[across][down];
}

struct BrailleCell {
  char32_t character = U'\u2800';
  std::uint8_t colour = 0;  // an index of `vga_colours`: the commonest among the dots

  constexpr bool operator==(const BrailleCell&) const = default;
};

// The character for one block of a planar buffer, with a dot for each pixel that is not zero.
BrailleCell braille_cell(const FrameBuffer& buffer, int column, int row);

}  // namespace agon::render
