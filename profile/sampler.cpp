#include "profile/sampler.h"

#include <atomic>

#include "os/sampling_timer.h"

namespace agon {

PhaseCounts sample_phases(ProfiledTable& table, Seconds time) {
  // A prime, so that samples do not keep step with anything else.
  constexpr std::chrono::nanoseconds interval(199'999);
  PhaseProbe probe{.phase = setup_phase};
  std::array<std::atomic<std::int64_t>, phase_limit> seen{};
  const SamplingTimer timer(interval, [&] { ++seen[probe.phase]; });
  while (std::ranges::all_of(seen, [](const auto& count) { return count == 0; })) {
    play_for(time, [&](std::int64_t first, std::int64_t count) {
      for (std::int64_t match = first; match < first + count; ++match) table.play(match, &probe);
    });
  }
  PhaseCounts counts;
  std::ranges::copy(seen, counts.begin());
  return counts;
}

}  // namespace agon
