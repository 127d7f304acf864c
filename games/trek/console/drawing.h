#pragma once

#include <vector>

#include "replay/viewer/screen.h"
#include "sim/trek/geometry.h"

// The console's parts. Each has a form in ASCII, for a terminal without Unicode.
namespace agon::shared_trek {

using viewer::Colour;
using viewer::Rectangle;
using viewer::Screen;
using viewer::Style;
using viewer::ink::dim;
namespace ink = viewer::ink;

inline constexpr Colour good = render::rgb(0x5FD787);
inline constexpr Colour danger = render::rgb(0xFF5F5F);

// Returns the room inside it.
Rectangle draw_box(Screen& screen, Rectangle area, std::string_view title,
                   Colour colour = ink::accent);
// For text of ASCII or narrow characters. `end` is the x that follows it.
void draw_right(Screen& screen, int end, int y, std::string_view text, Style style = {});
void draw_centred(Screen& screen, Rectangle area, int y, std::string_view text, Style style = {});

// The nearest of eight.
std::string_view arrow(const Screen& screen, int heading);

// A piece of space as characters over braille dots. What is drawn later covers what was before.
class Plot {
 public:
  // `reach` is the distance from the middle of `area` to its right and bottom edges.
  Plot(Screen& screen, Rectangle area, trek::Offset reach);

  [[nodiscard]] bool fine() const { return screen_.has_unicode(); }
  // The distance from one dot to the next.
  [[nodiscard]] int grain() const { return std::max(1, reach_.x / area_.width); }

  // Places count from the middle. `coarse` stands for a dot where there is no braille.
  void dot(trek::Offset place, Colour colour, char coarse = '.');
  void line(trek::Offset from, int heading, int length, int gap, Colour colour, char coarse);
  void ring(trek::Offset centre, int radius, int dots, Colour colour, char coarse = '.');
  void disc(trek::Offset centre, int radius, Colour colour);
  void label(trek::Offset place, std::string_view text, Style style);

 private:
  struct Dots {
    std::uint8_t bits = 0;
    Colour colour;
  };

  // In dots from the top left corner.
  [[nodiscard]] std::optional<render::Point> locate(trek::Offset place) const;

  Screen& screen_;
  Rectangle area_;
  trek::Offset reach_;
  std::vector<Dots> cells_;
};

}  // namespace agon::shared_trek
