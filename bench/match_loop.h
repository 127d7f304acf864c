#pragma once

#include <benchmark/benchmark.h>

#include "runtime/table.h"

namespace agon {

// Times whole matches through the loop that tournaments use, resets and recording included.
inline void time_matches(benchmark::State& timing, const Game& game,
                         const std::vector<std::string>& specs,
                         const std::vector<std::string>& settings = {},
                         const MatchOptions& options = {}) {
  Table table(game, specs, settings);
  double ticks = 0;
  Seed seed = 0;
  for ([[maybe_unused]] auto _ : timing) ticks += table.play(++seed, options).ticks;
  timing.counters["ticks_per_second"] = {ticks, benchmark::Counter::kIsRate};
  timing.counters["mean_ticks"] = {ticks, benchmark::Counter::kAvgIterations};
}

}  // namespace agon
