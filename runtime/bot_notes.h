#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

namespace agon {

// What a bot logged while it chose in one state. It runs to the start of the next part.
struct LogPart {
  static constexpr int starting = -1;
  // After the match. Whoever knows its length turns this into the last state, with `end_at`.
  static constexpr int ending = std::numeric_limits<int>::max();

  int tick = starting;
  std::uint32_t start = 0;  // in the log
  bool is_cut = false;      // it only says that the log lacks what came up to the next part

  bool operator==(const LogPart&) const = default;
};

struct Sample {
  int tick = 0;
  double value = 0;  // finite

  bool operator==(const Sample&) const = default;
};

// One seat's numbers over a match, such as its evaluation. Viewers draw each as a chart.
struct Series {
  static constexpr std::string_view move_times = "move_ms";

  std::string name;
  std::vector<Sample> samples;  // by tick, with no tick twice

  bool operator==(const Series&) const = default;
};

// What a bot leaves behind after a match.
struct BotNotes {
  std::string log;
  int missed_moves = 0;
  std::vector<LogPart> log_parts;  // by tick; none if the ticks of the log are unknown
  std::vector<Series> series;

  [[nodiscard]] bool empty() const { return log.empty() && missed_moves == 0 && series.empty(); }

  void end_at(int tick) {
    for (LogPart& part : log_parts) part.tick = part.tick < tick ? part.tick : tick;
  }

  bool operator==(const BotNotes&) const = default;
};

}  // namespace agon
