#include "games/trek/console/drawing.h"

#include <fmt/format.h>

#include "replay/render/braille.h"
#include "runtime/utf8.h"

namespace agon::shared_trek {
namespace {

using render::braille_height;
using render::braille_width;
using trek::Offset;

std::string repeated(std::string_view piece, int count) {
  std::string text;
  for (int index = 0; index < count; ++index) text += piece;
  return text;
}

}  // namespace

Rectangle draw_box(Screen& screen, Rectangle area, std::string_view title, Colour colour) {
  using Pieces = std::array<std::string_view, 6>;
  const auto [across, down, top_left, top_right, bottom_left, bottom_right] =
      screen.has_unicode() ? Pieces{"─", "│", "╭", "╮", "╰", "╯"}
                           : Pieces{"-", "|", "+", "+", "+", "+"};
  const Rectangle inside{area.x + 1, area.y + 1, area.width - 2, area.height - 2};
  const std::string edge = repeated(across, inside.width);
  screen.text(area.x, area.y, fmt::format("{}{}{}", top_left, edge, top_right), {colour});
  screen.text(area.x, inside.y + inside.height,
              fmt::format("{}{}{}", bottom_left, edge, bottom_right), {colour});
  for (int y = inside.y; y < inside.y + inside.height; ++y) {
    screen.text(area.x, y, down, {colour});
    screen.text(inside.x + inside.width, y, down, {colour});
  }
  screen.text(area.x + 2, area.y, fmt::format(" {} ", title), {ink::faint}, area.width - 3);
  return inside;
}

void draw_right(Screen& screen, int end, int y, std::string_view text, Style style) {
  screen.text(end - width_of(text), y, text, style);
}

void draw_centred(Screen& screen, Rectangle area, int y, std::string_view text, Style style) {
  screen.text(area.x + std::max(0, area.width - width_of(text)) / 2, y, text, style, area.width);
}

std::string_view arrow(const Screen& screen, int heading) {
  constexpr auto fine = name_list("↑", "↗", "→", "↘", "↓", "↙", "←", "↖");
  constexpr auto coarse = name_list("^", "/", ">", "\\", "v", "/", "<", "\\");
  return (screen.has_unicode() ? fine : coarse)[(heading + 16) / 32 % 8];
}

Plot::Plot(Screen& screen, Rectangle area, Offset reach)
    : screen_(screen),
      area_(area),
      reach_(reach),
      cells_(static_cast<std::size_t>(area.width) * area.height) {}

std::optional<render::Point> Plot::locate(Offset place) const {
  const auto along = [](std::int64_t distance, std::int64_t reach, int dots) {
    return static_cast<int>((distance + reach) * dots / (2 * reach));
  };
  if (place.x < -reach_.x || place.x >= reach_.x) return std::nullopt;
  if (place.y < -reach_.y || place.y >= reach_.y) return std::nullopt;
  return render::Point{along(place.x, reach_.x, area_.width * braille_width),
                       along(place.y, reach_.y, area_.height * braille_height)};
}

void Plot::dot(Offset place, Colour colour, char coarse) {
  const std::optional<render::Point> at = locate(place);
  if (!at) return;
  const int column = at->x / braille_width;
  const int row = at->y / braille_height;
  Dots& cell = cells_[row * area_.width + column];
  if (cell.colour != colour) cell = {0, colour};
  const int bit = render::braille_dot(at->x % braille_width, at->y % braille_height);
  if ((cell.bits & bit) != 0) return;
  cell.bits |= bit;
  screen_.text(area_.x + column, area_.y + row,
               viewer::key_name(fine() ? U'\u2800' + cell.bits : coarse), {colour});
}

void Plot::line(Offset from, int heading, int length, int gap, Colour colour, char coarse) {
  for (int distance = gap; distance <= length; distance += gap) {
    dot(from + Offset::towards(heading, distance), colour, coarse);
  }
}

void Plot::ring(Offset centre, int radius, int dots, Colour colour, char coarse) {
  for (int index = 0; index < dots; ++index) {
    dot(centre + Offset::towards(index * 256 / dots, radius), colour, coarse);
  }
}

void Plot::disc(Offset centre, int radius, Colour colour) {
  if (std::abs(centre.x) > reach_.x + radius || std::abs(centre.y) > reach_.y + radius) return;
  const int step = std::max(1, grain() * 2 / 3);
  for (int y = -radius; y <= radius; y += step) {
    for (int x = -radius; x <= radius; x += step) {
      if (Offset{x, y}.within(radius)) dot(centre + Offset{x, y}, colour, ':');
    }
  }
}

void Plot::label(Offset place, std::string_view text, Style style) {
  const std::optional<render::Point> at = locate(place);
  if (!at) return;
  const int column = std::clamp(at->x / braille_width, 0, area_.width - width_of(text));
  screen_.text(area_.x + column, area_.y + at->y / braille_height, text, style);
}

}  // namespace agon::shared_trek
