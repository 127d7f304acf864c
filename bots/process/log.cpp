#include "bots/process/log.h"

#include <fmt/core.h>

#include <utility>

#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::size_t half = Log::cap_bytes / 2;

}  // namespace

void Log::add(std::string_view text) {
  if (observer_) observer_(text);
  text_ += text;
  if (text_.size() <= cap_bytes) return;
  const std::size_t excess = text_.size() - cap_bytes;
  text_.erase(half, excess);
  cut_bytes_ += excess;
}

std::string Log::last_line() const {
  const std::string_view text = trimmed(text_);
  return std::string(trimmed(text.substr(text.rfind('\n') + 1)));
}

std::string Log::take() {
  if (const auto cut = static_cast<std::int64_t>(std::exchange(cut_bytes_, 0)); cut > 0) {
    text_.insert(half, fmt::format("\n[log cut here: {} left out; the cap is {} KiB a match]\n",
                                   counted(cut, "byte", "bytes"), cap_bytes / 1024));
  }
  return std::exchange(text_, {});
}

std::string quoted_ending(std::string_view log) {
  constexpr std::size_t lines_shown = 12;
  const std::vector<std::string_view> lines = split(trimmed(log), '\n');
  std::string quoted;
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), lines_shown))) {
    quoted += "\n  | " + excerpt(line, 200);
  }
  return quoted;
}

}  // namespace agon
