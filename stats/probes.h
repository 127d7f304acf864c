#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/core/random.h"

// The values that a tuning run tries. A run stores its rounds and not each probe, so the draw is
// part of the run's format, and must never change.
namespace agon {

struct Range {
  double start = 0;
  double min = 0;
  double max = 1;
  bool whole = false;

  [[nodiscard]] double span() const { return max - min; }
  // The nearest value that a bot may be given: in range, and whole or with few digits.
  [[nodiscard]] double playable(double value) const;
};

// One for each parameter.
using Values = std::vector<double>;

// Two sets of values that are compared on the same seeds.
using Probe = std::array<Values, 2>;

// As a share of the range.
inline constexpr double least_reach = 1e-6;

// Seeds whose probes are all drawn in the same way. In each parameter, one side of a probe is up to
// `below` under the centre, and the other up to `above` over it.
struct Round {
  std::int64_t seeds = 0;
  std::int64_t seeds_per_probe = 1;  // the last probe may have fewer
  Values centre;
  Values below;
  Values above;

  [[nodiscard]] std::int64_t probes() const {
    return (seeds + seeds_per_probe - 1) / seeds_per_probe;
  }
  [[nodiscard]] std::int64_t seeds_of(std::int64_t probe) const {
    return std::min(seeds_per_probe, seeds - probe * seeds_per_probe);
  }
};

Values starts_of(std::span<const Range> ranges);

// Uniform from 0 up to 1.
inline double unit_draw(Stream& luck) { return static_cast<double>(luck.next() >> 11) * 0x1p-53; }

Probe draw_probe(std::span<const Range> ranges, const Round& round, Stream luck);

}  // namespace agon
