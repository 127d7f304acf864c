#include "replay/viewer/screen.h"

#include "runtime/text.h"

namespace agon::viewer {

int Screen::text(int x, int y, std::string_view line, Style style, int room) {
  return x < 0 || y < 0 || room <= 0 ? x : put(x, y, printable(line), style, room);
}

void Screen::fill(Rectangle area, Colour colour) {
  const std::string blanks(std::max(area.width, 0), ' ');
  for (int y = area.y; y < area.y + area.height; ++y) text(area.x, y, blanks, {.behind = colour});
}

}  // namespace agon::viewer
