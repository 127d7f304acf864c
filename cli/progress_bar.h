#pragma once

#include <chrono>
#include <optional>
#include <string_view>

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
  std::optional<std::chrono::steady_clock::time_point> drawn_;
};

// Shows matches done and the time left.
class ProgressBar {
 public:
  void update(RunProgress progress);

 private:
  StatusLine line_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::optional<std::int64_t> stored_at_first_;
};

// A line on standard error, only if that is a terminal.
void announce(std::string_view text);

}  // namespace agon
