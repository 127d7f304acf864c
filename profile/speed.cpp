#include "profile/speed.h"

#include <algorithm>
#include <cmath>

#include "os/this_process.h"
#include "runtime/error.h"

namespace agon {
namespace {

constexpr int usual_rounds = 10;

double standard_deviation(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  double mean = 0;
  for (const double value : values) mean += value / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / (count - 1));
}

// A round that was sized for quick bots could take slow ones hours.
bool round_fits(const SpeedTrial& trial, std::int64_t matches, Seconds each) {
  const Seconds round = each * static_cast<double>(matches);
  if (round <= std::max(2 * trial.time, Seconds(2))) return true;
  if (trial.may_shorten_round) return false;
  throw bad_input(
      "the earlier profile's round of {} matches would now take about {:.0f} s. Raise --seconds "
      "above that, or leave out --compare.",
      matches, round.count());
}

}  // namespace

Speed measure_speed(const SpeedTrial& trial) {
  const auto end = Clock::now() + trial.time;
  const auto read_clock = [&]() -> Seconds {
    return trial.cpu_time ? thread_cpu_time() : Clock::now().time_since_epoch();
  };
  // Finding the size of a round also warms the caches.
  const Seconds sizing_began = read_clock();
  const std::int64_t fitting = play_for(trial.time / (usual_rounds + 1), trial.play);
  Speed speed{.round_matches = trial.round_matches.value_or(fitting)};
  if (speed.round_matches > fitting) {
    const Seconds each = (read_clock() - sizing_began) / static_cast<double>(fitting);
    if (!round_fits(trial, speed.round_matches, each)) speed.round_matches = fitting;
  }

  std::vector<double> rates;
  do {
    const Seconds began = read_clock();
    const auto ticks = static_cast<double>(trial.play(0, speed.round_matches));
    rates.push_back(ticks / std::max((read_clock() - began).count(), 1e-9));
    speed.mean_ticks = ticks / static_cast<double>(speed.round_matches);
  } while (Clock::now() < end);

  std::ranges::sort(rates);
  speed.rounds = static_cast<int>(rates.size());
  speed.ticks_per_second = (rates[(rates.size() - 1) / 2] + rates[rates.size() / 2]) / 2;
  if (speed.rounds >= 3 && speed.ticks_per_second > 0)
    speed.noise = 2 * standard_deviation(rates) / speed.ticks_per_second;
  return speed;
}

std::string_view SpeedChange::verdict() const {
  if (!noise) return "noise unknown";
  if (std::abs(change) <= *noise) return "within the noise";
  return change > 0 ? "faster" : "slower";
}

SpeedChange compare_speeds(const Speed& before, const Speed& after) {
  const double ratio = after.ticks_per_second / before.ticks_per_second;
  SpeedChange change{.change = ratio - 1};
  if (before.noise && after.noise) change.noise = ratio * std::hypot(*before.noise, *after.noise);
  return change;
}

}  // namespace agon
