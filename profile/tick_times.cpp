#include "profile/tick_times.h"

#include <algorithm>
#include <atomic>

#include "os/sampling_timer.h"

namespace agon {
namespace {

using Times = std::vector<std::int64_t>;

constexpr std::int64_t tick_limit = 2'000'000;

// A probe that times whole ticks and gives each allocation to the phase that made it. The loop
// calls it at every mark, but it reads the clock only where one tick ends and the next begins,
// since a reading takes longer than most phases. What it allocates itself is left out.
struct Stopwatch : PhaseProbe {
  explicit Stopwatch(AllocationCounter counter)
      : PhaseProbe{setup_phase,
                   [](PhaseProbe& self) { static_cast<Stopwatch&>(self).note_change(); }},
        count_allocations(counter) {}

  void note_change() {
    const int next = phase;
    const std::int64_t total = count_allocations();
    if (running != setup_phase) allocations[running] += total - counted;
    counted = total;
    ++marks;
    // Recording is the first phase of a tick.
    if (next == LoopPhase::recording || next == setup_phase) {
      if (running != setup_phase) times.push_back((Clock::now() - began).count());
      counted = count_allocations();
      began = Clock::now();
    }
    running = next;
  }

  AllocationCounter count_allocations;
  int running = setup_phase;
  std::int64_t counted = 0;
  std::int64_t marks = 0;
  Clock::time_point began;
  Times times;
  PhaseCounts allocations{};
};

std::int64_t percentile(Times& times, std::size_t percent) {
  const auto place = times.begin() + static_cast<std::ptrdiff_t>(times.size() * percent / 100);
  std::ranges::nth_element(times, place);
  return *place;
}

// The time of a tick that does nothing between its marks.
std::int64_t timer_cost(std::int64_t marks_in_a_tick, AllocationCounter count_allocations) {
  Stopwatch stopwatch(count_allocations);
  while (stopwatch.times.size() < 2'000) {
    stopwatch.enter(LoopPhase::recording);
    for (std::int64_t mark = 1; mark < marks_in_a_tick; ++mark) stopwatch.enter(LoopPhase::views);
  }
  return percentile(stopwatch.times, 25);
}

}  // namespace

TickTimes time_ticks(ProfiledTable& table, Seconds time, AllocationCounter count_allocations) {
  Stopwatch first(count_allocations);
  std::vector<int> lengths;
  const auto began = Clock::now();
  do {
    lengths.push_back(table.play(std::ssize(lengths), &first).ticks);
  } while (Clock::now() - began < time / 2 && std::ssize(first.times) < tick_limit);
  TickTimes result{.ticks = std::ssize(first.times), .allocations = first.allocations};
  if (result.ticks == 0) return result;
  result.timer_ns = timer_cost(first.marks / result.ticks, count_allocations);

  Stopwatch second(count_allocations);
  auto kept = first.times.begin();
  for (std::int64_t match = 0; match < std::ssize(lengths); ++match) {
    second.times.clear();
    const bool repeated = table.play(match, &second).ticks == lengths[match];
    for (int tick = 0; tick < lengths[match]; ++tick, ++kept) {
      if (repeated) *kept = std::min(*kept, second.times[tick]);
      *kept = std::max<std::int64_t>(*kept - result.timer_ns, 0);
      if (*kept <= result.slowest_ns) continue;
      result.slowest_ns = *kept;
      result.slowest_match = match;
      result.slowest_tick = tick;
    }
  }
  result.p50_ns = percentile(first.times, 50);
  result.p99_ns = percentile(first.times, 99);
  return result;
}

PhaseCounts sample_phases(ProfiledTable& table, Seconds time) {
  // A prime, so that samples do not keep step with anything else.
  constexpr std::chrono::nanoseconds interval(199'999);
  PhaseProbe probe{.phase = setup_phase};
  std::array<std::atomic<std::int64_t>, phase_limit> seen{};
  const SamplingTimer timer(interval, [&] { ++seen[probe.phase]; });
  while (std::ranges::all_of(seen, [](const auto& count) { return count == 0; })) {
    play_for(time, [&](std::int64_t first, std::int64_t count) {
      table.play_many(first, count, &probe);
    });
  }
  PhaseCounts counts;
  std::ranges::copy(seen, counts.begin());
  return counts;
}

}  // namespace agon
