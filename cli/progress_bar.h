#pragma once

#include <optional>
#include <string_view>

#include "os/waiting.h"
#include "tournament/run.h"

namespace agon {

// One line on standard error that is redrawn in place, and only if that is a terminal.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  ~StatusLine();  // clears it

  // Whether it is time to draw again.
  [[nodiscard]] bool due() const;
  void draw(std::string_view text);

 private:
  bool on_terminal_;
  std::optional<Clock::time_point> drawn_;
};

// Shows matches done and the time left.
class ProgressBar {
 public:
  void update(RunProgress progress);

 private:
  StatusLine line_;
  Clock::time_point began_ = Clock::now();
  std::optional<std::int64_t> stored_at_first_;
};

// A line on standard error, only if that is a terminal.
void announce(std::string_view text);

}  // namespace agon
