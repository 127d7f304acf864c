#include "replay/render/text.h"

namespace agon::render {
namespace {

// From the space on, in strips of 16 characters.
constexpr std::string_view font =
#include "replay/render/font.txt.inc"
    ;
constexpr int strip = 16;
constexpr int line_length = strip * character_width;
static_assert(font.size() == std::size_t{6} * character_height * line_length);

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

}  // namespace

bool font_pixel(char character, int x, int y) {
  const int index = (character >= ' ' && character <= '~' ? character : '~' + 1) - ' ';
  const int line = index / strip * character_height + y;
  return font[line * line_length + index % strip * character_width + x] == '#';
}

int character_count(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, starts_character));
}

std::string_view first_characters(std::string_view text, int count) {
  for (std::size_t end = 0; end < text.size(); ++end) {
    if (starts_character(text[end]) && count-- <= 0) return text.substr(0, end);
  }
  return text;
}

int draw_text(const FrameBuffer& buffer, int x, int y, std::string_view text, Colour colour,
              int scale) {
  for (const char character : text) {
    if (!starts_character(character)) continue;
    for (int row = 0; row < character_height; ++row) {
      for (int column = 0; column < character_width; ++column) {
        if (!font_pixel(character, column, row)) continue;
        fill(buffer, {x + column * scale, y + row * scale, scale, scale}, colour);
      }
    }
    x += character_width * scale;
  }
  return x;
}

}  // namespace agon::render
