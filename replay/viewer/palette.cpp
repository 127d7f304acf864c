#include "replay/viewer/palette.h"

#include "replay/render/frame_buffer.h"

namespace agon::viewer {
namespace {

using render::Colour;

int distance(Colour a, Colour b) {
  return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

// xterm's cube of six levels a channel, or its 24 greys. Themes change only the sixteen before
// them.
int nearest_of_256(Colour colour) {
  constexpr std::array<std::uint8_t, 6> levels{0, 95, 135, 175, 215, 255};
  // A dim channel goes to zero, or orange would turn to salmon.
  const auto step = [](int level) { return level < 56 ? 0 : std::max(1, (level - 35) / 40); };
  const Colour in_cube{levels[step(colour.r)], levels[step(colour.g)], levels[step(colour.b)]};
  const int grey = std::clamp(((colour.r + colour.g + colour.b) / 3 - 3) / 10, 0, 23);
  const auto level = static_cast<std::uint8_t>(8 + 10 * grey);
  if (distance(colour, {level, level, level}) < distance(colour, in_cube)) return 232 + grey;
  return 16 + 36 * step(colour.r) + 6 * step(colour.g) + step(colour.b);
}

}  // namespace

int palette_index(Colour colour, int count) {
  if (count >= 1 << 24) return colour.r << 16 | colour.g << 8 | colour.b;
  if (count >= 256) return nearest_of_256(colour);
  const int vga = render::nearest_vga_colour(colour);
  // Terminals number red and blue the other way round.
  const int index = (vga & 10) | (vga & 1) << 2 | (vga & 4) >> 2;
  constexpr int dark_grey = 8;
  constexpr int blue = 4;
  if (count >= 16) return index;
  return index == dark_grey ? blue : index & 7;
}

}  // namespace agon::viewer
