#pragma once

#include <optional>
#include <string_view>

#include "os/waiting.h"
#include "tournament/run.h"

namespace agon {

// A line, or a few, on standard error that are redrawn in place, and only if that is a terminal.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  ~StatusLine();  // clears it

  // Whether it is time to draw again.
  [[nodiscard]] bool due() const;
  void draw(std::string_view text);

 private:
  [[nodiscard]] std::string back_to_top() const;

  bool on_terminal_;
  std::int64_t more_lines_ = 0;
  std::optional<Clock::time_point> drawn_;
};

// Shows matches done and the time left.
class ProgressBar {
 public:
  // `more` is asked for what to show after them, only when the bar is drawn.
  void update(RunProgress progress, const std::function<std::string()>& more = {});

 private:
  StatusLine line_;
  Clock::time_point began_ = Clock::now();
  std::optional<std::int64_t> stored_at_first_;
};

// A line on standard error, only if that is a terminal.
void announce(std::string_view text);

}  // namespace agon
