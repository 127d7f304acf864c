#include "replay/render/braille.h"

namespace agon::render {

BrailleCell braille_cell(const FrameBuffer& buffer, int column, int row) {
  BrailleCell cell;
  std::array<int, vga_colours.size()> counts{};
  for (int across = 0; across < braille_width; ++across) {
    for (int down = 0; down < braille_height; ++down) {
      const int x = column * braille_width + across;
      const int y = row * braille_height + down;
      const std::uint32_t colour = x < buffer.width && y < buffer.height ? buffer.pixel(x, y) : 0;
      if (colour == 0) continue;
      cell.character += braille_dot(across, down);
      ++counts[colour];
    }
  }
  cell.colour = static_cast<std::uint8_t>(std::ranges::max_element(counts) - counts.begin());
  return cell;
}

}  // namespace agon::render
