#include "tune/method/walls.h"

#include <algorithm>

namespace agon::tuning {
namespace {

struct Outcomes {
  std::vector<const Values*> worked;
  std::vector<const Values*> failed;
};

Outcomes outcomes_of(std::span<const ProbeResult> results) {
  Outcomes outcomes;
  for (const ProbeResult& result : results) {
    for (const int side : {0, 1}) {
      if (result.failed[side]) outcomes.failed.push_back(&result.probe[side]);
      // A side whose opponent failed first may not have had the time to.
      if (!result.failed[0] && !result.failed[1]) outcomes.worked.push_back(&result.probe[side]);
    }
  }
  return outcomes;
}

}  // namespace

std::vector<Walls> find_walls(std::span<const Range> ranges, std::span<const ProbeResult> results) {
  // Failures that have another cause make a wall this seldom.
  constexpr double risk = 1e-3;
  const auto [worked, failed] = outcomes_of(results);
  const double failing_share = static_cast<double>(failed.size()) / (2.0 * results.size());

  std::vector<Walls> all;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    Walls& walls = all.emplace_back(Walls{ranges[i].min, ranges[i].max});
    if (failed.empty() || worked.empty()) continue;
    for (const int way : {-1, 1}) {
      const auto outwards = [&](const Values* values) { return way * (*values)[i]; };
      const double last = outwards(std::ranges::max(worked, {}, outwards));
      double nearest = HUGE_VAL;
      int beyond = 0;
      for (const Values* values : failed) {
        if (outwards(values) <= last) continue;
        nearest = std::min(nearest, outwards(values));
        ++beyond;
      }
      if (beyond < 3 || std::pow(failing_share, beyond) * ranges.size() > risk) continue;
      (way < 0 ? walls.low : walls.high) = way * last;
      (way < 0 ? walls.lowest_probe : walls.highest_probe) = way * std::lerp(last, nearest, 0.5);
    }
  }
  return all;
}

bool is_within(std::span<const Walls> walls, const Probe& probe) {
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const auto [low, high] = std::minmax(probe[0][i], probe[1][i]);
    if (low < walls[i].low || high > walls[i].high) return false;
  }
  return true;
}

}  // namespace agon::tuning
