#pragma once

#include "os/interrupt.h"
#include "replay/viewer/screen.h"

struct screen;

namespace agon::viewer {

// The terminal as a grid of coloured characters and a source of keys. ncurses sends only the
// characters that changed.
class TerminalDevice {
 public:
  explicit TerminalDevice(const std::string& terminal_type);
  TerminalDevice(const TerminalDevice&) = delete;
  ~TerminalDevice();

  [[nodiscard]] bool has_unicode() const { return unicode_; }
  void use_colour(bool on) { coloured_ = on && has_colours_; }

  Size begin_frame();
  // Returns how many columns the character takes.
  int put(int x, int y, char32_t character, Style style);
  int put(int x, int y, std::string_view line, Style style, int room);
  void show();

  std::optional<Key> next_key(Clock::time_point deadline);

 private:
  void set_style(Style style) const;

  InterruptGuard guard_;  // first, so that ncurses finds these signals taken
  struct screen* screen_ = nullptr;
  bool unicode_ = false;
  bool has_colours_ = false;
  bool coloured_ = false;
};

}  // namespace agon::viewer
