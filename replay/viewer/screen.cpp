#include "replay/viewer/screen.h"

#include <cmath>

#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon::viewer {

int Screen::text(int x, int y, std::string_view line, Style style, int room) {
  return x < 0 || y < 0 || room <= 0 ? x : put(x, y, printable(line), style, room);
}

void Screen::bar(int x, int y, double share, Style style) {
  const std::u32string_view eighths = has_unicode() ? U" ▁▂▃▄▅▆▇█" : U" __..--##";
  text(x, y, utf8_of(eighths[std::lround(8 * share)]), style);
}

void Screen::gauge(int x, int y, int width, int percent, Colour colour) {
  const int full = (percent * width + 99) / 100;
  for (int place = 0; place < width; ++place) {
    if (place < full) {
      text(x + place, y, has_unicode() ? "■" : "#", {colour});
    } else {
      text(x + place, y, has_unicode() ? "·" : ".", {ink::dim});
    }
  }
}

void Screen::fill(Rectangle area, Colour colour) {
  const std::string blanks(std::max(area.width, 0), ' ');
  for (int y = area.y; y < area.y + area.height; ++y) text(area.x, y, blanks, {.behind = colour});
}

}  // namespace agon::viewer
