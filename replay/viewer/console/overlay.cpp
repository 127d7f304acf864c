#include "replay/viewer/console/overlay.h"

#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon::viewer {

std::vector<std::string> wrapped(std::string_view text, int width) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    const std::string safe = printable(line);
    std::string_view rest = safe;
    do {
      std::string_view part = first_columns(rest, std::max(width, 2));
      if (part.size() < rest.size()) {
        const std::size_t blank = rest.rfind(' ', part.size());
        if (blank != std::string_view::npos && blank > 0) part = rest.substr(0, blank);
      }
      lines.emplace_back(part);
      rest.remove_prefix(part.size());
      if (rest.starts_with(' ')) rest.remove_prefix(1);
    } while (!rest.empty());
  }
  return lines;
}

int draw_box(Screen& screen, Size size, std::string_view text, std::string_view footer, int first) {
  const std::vector<std::string> lines = wrapped(text, size.width - 4);
  const int count = static_cast<int>(lines.size());
  const int shown = std::clamp(size.height - 3, 0, count);
  first = std::clamp(first, 0, count - shown);
  const std::string hint = (shown < count ? "up, down: more   " : "") + std::string(footer);
  int width = width_of(hint);
  for (const std::string& line : lines) width = std::max(width, width_of(line));
  width = std::min(width + 4, size.width);
  const Rectangle box{(size.width - width) / 2, std::max(size.height - shown - 3, 0) / 2, width,
                      shown + 2};
  screen.fill(box, ink::bar);
  for (int row = 0; row < shown; ++row) {
    screen.text(box.x + 2, box.y + 1 + row, lines[first + row], {.behind = ink::bar}, width - 2);
  }
  screen.fill({box.x, box.y + box.height, width, 1}, ink::accent);
  screen.text(box.x + 2, box.y + box.height, hint, {.behind = ink::accent}, width - 2);
  return first;
}

void Overlay::say(std::string text, Colour colour) {
  if (text.empty()) return;
  if (std::ranges::count(text, '\n') >= 3) return show_page(std::move(text));
  // Time enough to read it.
  message_end_ = Clock::now() + std::chrono::milliseconds(3000 + 50 * text.size());
  message_ = std::move(text);
  colour_ = colour;
}

void Overlay::show_page(std::string text) {
  page_ = std::move(text);
  first_line_ = 0;
}

bool Overlay::take_key(Key pressed) {
  constexpr int many = 15;
  message_.clear();
  if (!has_page()) return false;
  switch (pressed) {
    case key::up: --first_line_; break;
    case key::down: ++first_line_; break;
    case key::page_up: first_line_ -= many; break;
    case key::page_down: first_line_ += many; break;
    case key::home: first_line_ = 0; break;
    case key::end: first_line_ = static_cast<int>(page_.size()); break;
    default: page_.clear();
  }
  return true;
}

bool Overlay::expire() {
  if (message_.empty() || Clock::now() < message_end_) return false;
  message_.clear();
  return true;
}

void Overlay::draw(Screen& screen, Size size) {
  if (has_page()) first_line_ = draw_box(screen, size, page_, "any key: close", first_line_);
  const std::vector<std::string> lines = wrapped(message_, size.width - 2);
  int y = size.height - 1 - static_cast<int>(lines.size());
  for (const std::string& line : lines) screen.text(0, y++, " " + line + " ", {colour_, ink::bar});
}

}  // namespace agon::viewer
