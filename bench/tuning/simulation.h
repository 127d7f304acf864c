#pragma once

#include <span>

#include "bench/tuning/surfaces.h"

// Tuners on made-up games.
namespace agon::bench {

// Fishtest's and OpenBench's two step sizes: `c_end` as a share of the range, and `r_end`.
struct SpsaSteps {
  double probe;
  double rate;
};

inline constexpr SpsaSteps usual_steps{0.05, 0.002};
// The best single choice for the six surfaces.
inline constexpr SpsaSteps best_steps{0.15, 0.004};

double regret_of_spsa(const Surface& surface, SpsaSteps steps, std::int64_t games, Stream luck);

// After each of these rising budgets. The tuner does not look ahead, so one run gives them all.
Values regrets_of_tuner(const Surface& surface, std::span<const std::int64_t> games, Stream luck);

}  // namespace agon::bench
