#pragma once

#include "replay/viewer/screen.h"

namespace agon::viewer {

// Safe lines of at most `width` columns, broken at blanks where there are any.
std::vector<std::string> wrapped(std::string_view text, int width);

// Text in a box in the middle of the screen, from line `first` on, above a line of `footer`.
// Returns the first line that it did show.
int draw_box(Screen& screen, Size size, std::string_view text, std::string_view footer,
             int first = 0);

// What lies over the game: a passing message, or a page that stays until a key closes it.
class Overlay {
 public:
  // As a message, or as a page if it has many lines.
  void say(std::string text, Colour colour = ink::bright);
  void show_page(std::string text);

  [[nodiscard]] bool has_page() const { return !page_.empty(); }
  // Scrolls or closes the page. Returns false if there is none.
  bool take_key(Key pressed);
  // Returns true if the message has just run out.
  bool expire();
  void draw(Screen& screen, Size size);

 private:
  std::string message_;
  Colour colour_;
  Clock::time_point message_end_;
  std::string page_;
  int first_line_ = 0;
};

}  // namespace agon::viewer
