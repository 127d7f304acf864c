#pragma once

#include <string_view>

#include "replay/render/frame_buffer.h"

namespace agon::render {

// The pixels that a character takes at scale 1, with the gap that follows it.
inline constexpr int character_width = 6;
inline constexpr int character_height = 8;

// Whether a character's pixel is set. The font has printable ASCII, and a box for anything else.
bool font_pixel(char character, int x, int y);

// One line, from its top left corner, clipped to the buffer. Returns the x that follows it.
// Draws nothing in a format that it does not know.
int draw_text(const FrameBuffer& buffer, int x, int y, std::string_view text, Colour colour,
              int scale = 1);

}  // namespace agon::render
