#pragma once

#include <functional>
#include <optional>

#include "profile/profiled_table.h"

namespace agon {

struct Speed {
  double ticks_per_second = 0;  // in the median round
  // Two standard deviations between rounds, as a share of the speed. It takes three rounds.
  std::optional<double> noise;
  int rounds = 0;
  std::int64_t round_matches = 0;
  double mean_ticks = 0;
};

struct SpeedTrial {
  // Plays `count` matches, numbered from `first`, and returns their ticks.
  std::function<std::int64_t(std::int64_t first, std::int64_t count)> play;
  Seconds time{};
  bool cpu_time = false;  // which leaves out what other programs take, but also any wait for a bot
  std::optional<std::int64_t> round_matches;  // otherwise as many as make ten rounds
  bool may_shorten_round = false;
};

// Plays the same matches round after round, so that only noise sets the rounds apart. Throws bad
// input if the given round would take far longer than the trial, and may not be shortened.
Speed measure_speed(const SpeedTrial& trial);

struct SpeedChange {
  double change = 0;            // 0.1 is a tenth faster
  std::optional<double> noise;  // of both measurements together

  // 0.1 if a tick takes a tenth more time.
  [[nodiscard]] double slowdown() const { return 1 / (1 + change) - 1; }
  // "faster", "slower", "within the noise" or "noise unknown".
  [[nodiscard]] std::string_view verdict() const;
};

SpeedChange compare_speeds(const Speed& before, const Speed& after);

}  // namespace agon
