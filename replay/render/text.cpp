#include "replay/render/text.h"

#include "runtime/utf8.h"

namespace agon::render {
namespace {

// From the space on, in strips of 16 characters.
constexpr std::string_view font =
#include "replay/render/font.txt.inc"
    ;
constexpr int strip = 16;
constexpr int line_length = strip * character_width;
static_assert(font.size() == std::size_t{6} * character_height * line_length);

}  // namespace

bool font_pixel(char character, int x, int y) {
  const int index = (character >= ' ' && character <= '~' ? character : '~' + 1) - ' ';
  const int line = index / strip * character_height + y;
  return font[line * line_length + index % strip * character_width + x] == '#';
}

int draw_text(const FrameBuffer& buffer, int x, int y, std::string_view text, Colour colour,
              int scale) {
  while (!text.empty()) {
    const auto character = static_cast<char>(std::min<char32_t>(take_character(text), '~' + 1));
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
