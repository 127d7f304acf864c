#pragma once

#include <cmath>

#include "tune/method/tuner.h"

namespace agon::tuning {

// The values of one parameter that work, where the bot has failed with every value beyond them. No
// smooth curve fits such a drop, so it is kept out of the model and becomes a bound instead.
struct Walls {
  // The outermost values that worked, or the range's bounds.
  double low = 0;
  double high = 0;
  // Halfway from those to the nearest that failed, which is as far as probes may go.
  double lowest_probe = -HUGE_VAL;
  double highest_probe = HUGE_VAL;
};

std::vector<Walls> find_walls(std::span<const Range> ranges, std::span<const ProbeResult> results);

bool is_within(std::span<const Walls> walls, const Probe& probe);

}  // namespace agon::tuning
