#include "stats/probes.h"

#include <algorithm>
#include <cmath>

namespace agon {

double Range::playable(double value) const {
  // A range has at least this many real values, and fewer than ten times as many.
  constexpr double least_steps = 2'000;
  double steps_per_unit = 1;
  while (!whole && span() * steps_per_unit < least_steps) steps_per_unit *= 10;
  // Adding 0 turns -0 into 0.
  return std::clamp(std::round(value * steps_per_unit) / steps_per_unit, min, max) + 0.0;
}

Values starts_of(std::span<const Range> ranges) {
  Values starts;
  for (const Range& range : ranges) starts.push_back(range.start);
  return starts;
}

// Opposite sides tell the most about a slope, and unequal distances tell about the curve.
Probe draw_probe(std::span<const Range> ranges, const Round& round, Stream luck) {
  constexpr double nearest = 0.3;
  const auto share = [&] { return nearest + (1 - nearest) * unit_draw(luck); };
  Probe probe{Values(ranges.size()), Values(ranges.size())};
  for (std::size_t index = 0; index < ranges.size(); ++index) {
    const int lower = luck.below(2);
    const double centre = round.centre[index];
    probe[lower][index] = ranges[index].playable(centre - share() * round.below[index]);
    probe[1 - lower][index] = ranges[index].playable(centre + share() * round.above[index]);
  }
  return probe;
}

}  // namespace agon
