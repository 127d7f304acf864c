#include "bots/process/log.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon {
namespace {

constexpr std::size_t most_samples = 16'384;
constexpr std::size_t cap_bytes_per_sample = 8;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

void Log::note_speech() {
  if (tick_ != LogPart::starting && tick_ != LogPart::ending) has_spoken_ = has_ever_spoken_ = true;
}

void Log::add(std::string_view text) {
  if (text.empty()) return;
  if (observer_) observer_(text);
  note_speech();
  std::vector<LogPart>& parts = notes_.log_parts;
  if (parts.empty() || parts.back().tick != tick_) {
    // A character that a buffer has split stays whole.
    const auto rest =
        parts.empty() ? 0 : std::ranges::find_if_not(text, continues_character) - text.begin();
    parts.push_back({tick_, static_cast<std::uint32_t>(notes_.log.size() + rest)});
  }
  notes_.log += text;
  // Cutting on every line would move half of the log each time.
  if (notes_.log.size() > cap_bytes_ + cap_bytes_ / 2) cut_to_cap();
}

void Log::cut_to_cap() {
  if (notes_.log.size() <= cap_bytes_) return;
  const std::size_t excess = notes_.log.size() - cap_bytes_;
  const std::size_t half = cap_bytes_ / 2;
  std::vector<LogPart>& parts = notes_.log_parts;
  const auto part_at = [&](std::size_t at) {
    return std::ranges::upper_bound(parts, at, {}, &LogPart::start) - 1;
  };
  if (cut_bytes_ == 0) cut_tick_ = part_at(half)->tick;
  const LogPart resumed{part_at(half + excess)->tick, static_cast<std::uint32_t>(half)};
  auto later = parts.erase(part_at(half - 1) + 1, part_at(half + excess) + 1);
  for (LogPart& part : std::span(later, parts.end())) part.start -= excess;
  parts.insert(later, resumed);
  notes_.log.erase(half, excess);
  cut_bytes_ += excess;
}

void Log::explain_cut() {
  const std::size_t half = cap_bytes_ / 2;
  const std::string notice = fmt::format(
      "\n[log cut here: {} left out; the cap is {} KiB a match, and --log-kb raises it]\n",
      counted(static_cast<std::int64_t>(std::exchange(cut_bytes_, 0)), "byte", "bytes"),
      cap_bytes_ / 1024);
  notes_.log.insert(half, notice);
  std::vector<LogPart>& parts = notes_.log_parts;
  const auto later = std::ranges::lower_bound(parts, half, {}, &LogPart::start);
  for (LogPart& part : std::span(later, parts.end())) part.start += notice.size();
  parts.insert(later, {cut_tick_, static_cast<std::uint32_t>(half), true});
}

void Log::add_figure(std::string_view name, double value) {
  if (!std::isfinite(value) || tick_ < 0 || tick_ == LogPart::ending) return;
  name = first_bytes(name, name_limit_bytes);
  if (name.empty() || name == Series::move_times) return;
  note_speech();
  auto series = std::ranges::find(figures_, name, &Series::name);
  if (series == figures_.end()) {
    if (figures_.size() == series_limit) return;
    series = figures_.insert(series, {Series{std::string(name)}});
  }
  add_sample(*series, value);
}

void Log::add_move_time(Duration time) {
  const auto microseconds = std::chrono::round<std::chrono::microseconds>(time).count();
  add_sample(times_, static_cast<double>(microseconds) / 1000);
}

void Log::add_sample(ThinnedSeries& series, double value) const {
  std::vector<Sample>& samples = series.samples;
  if (!samples.empty() && samples.back().tick == tick_) {
    samples.back().value = value;
    return;
  }
  if (series.offered++ % series.stride != 0) return;
  if (samples.size() == std::min(cap_bytes_ / cap_bytes_per_sample, most_samples)) {
    for (std::size_t index = 0; 2 * index < samples.size(); ++index)
      samples[index] = samples[2 * index];
    samples.resize(samples.size() / 2);
    series.stride *= 2;
  }
  samples.push_back({tick_, value});
}

std::string Log::last_line() const {
  const std::string_view text = trimmed(notes_.log);
  return std::string(trimmed(text.substr(text.rfind('\n') + 1)));
}

BotNotes Log::take() {
  tick_ = LogPart::starting;
  if (!has_text() && !wants_times()) return {};
  cut_to_cap();
  if (cut_bytes_ > 0) explain_cut();
  for (Series& series : std::exchange(figures_, {})) notes_.series.push_back(std::move(series));
  std::vector<Sample> times = std::exchange(times_, {}).samples;
  if ((std::exchange(has_spoken_, false) || always_timed_) && !times.empty())
    notes_.series.push_back({std::string(Series::move_times), std::move(times)});
  return std::exchange(notes_, {});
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
