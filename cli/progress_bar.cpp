#include "cli/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>

#include "os/this_process.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr auto redraw_time = std::chrono::milliseconds(100);
constexpr int bar_width = 24;

// A terminal that has gone away is no reason to stop a run, so failures are ignored.
void put(const std::string& text) { std::fputs(text.c_str(), stderr); }

std::string time_left_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds) + 1;
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
  return fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

StatusLine::StatusLine() : on_terminal_(errors_go_to_a_terminal()) {}

StatusLine::~StatusLine() {
  if (drawn_) put(back_to_top() + "\x1b[K");
}

std::string StatusLine::back_to_top() const {
  return more_lines_ > 0 ? fmt::format("\r\x1b[{}A\x1b[J", more_lines_) : "\r";
}

bool StatusLine::due() const {
  return on_terminal_ && (!drawn_ || Clock::now() - *drawn_ >= redraw_time);
}

void StatusLine::draw(std::string_view text) {
  // Wrapping is turned off meanwhile, so that a narrow terminal does not scroll.
  put(fmt::format("{}\x1b[?7l{}\x1b[K\x1b[?7h", back_to_top(), text));
  more_lines_ = std::ranges::count(text, '\n');
  drawn_ = Clock::now();
}

void ProgressBar::update(RunProgress progress, const std::function<std::string()>& more) {
  if (!stored_at_first_) stored_at_first_ = progress.stored;
  if (!line_.due() || progress.total == 0) return;
  const std::string filled(bar_width * progress.stored / progress.total, '#');
  std::string text =
      fmt::format("[{:-<{}}] {} of {}", filled, bar_width, fmt::group_digits(progress.stored),
                  counted(progress.total, "match", "matches"));
  if (const std::int64_t played = progress.stored - *stored_at_first_; played > 0) {
    const double seconds_each =
        std::chrono::duration<double>(Clock::now() - began_).count() / played;
    text +=
        fmt::format(", {} left", time_left_text(seconds_each * (progress.total - progress.stored)));
  }
  line_.draw(more ? text + more() : text);
}

void announce(std::string_view text) {
  if (errors_go_to_a_terminal()) put(printable(text) + '\n');
}

}  // namespace agon
