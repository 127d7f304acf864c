// What agon's match loop adds to the example game: its views, legal actions, calls and recording.

#include "examples/reversi/reversi.h"

#include "bench/match_loop.h"
#include "runtime/make_game.h"

namespace agon {
namespace {

// Random games as reversi alone would play them: moves come straight from its bitboard.
void bare_playouts(benchmark::State& timing) {
  Stream luck(1);
  NoProbe probe;
  const Reversi::Config config;
  Reversi::State state;
  double ticks = 0;
  for ([[maybe_unused]] auto _ : timing) {
    for (Reversi::reset(state, config, 0); !Reversi::over(state, config);) {
      std::uint64_t moves = state.moves;
      for (int skip = luck.below(std::popcount(moves)); skip > 0; --skip) moves &= moves - 1;
      // With no move, this is 64: a pass.
      const auto action = static_cast<Reversi::Action>(std::countr_zero(moves));
      Reversi::step(state, config, std::array{action, action}, probe);
    }
    benchmark::DoNotOptimize(state);
    ticks += state.tick;
  }
  timing.counters["ticks_per_second"] = {ticks, benchmark::Counter::kIsRate};
}
BENCHMARK(bare_playouts);

void match_loop(benchmark::State& timing) {
  time_matches(timing, make_game<Reversi>(""), {"random", "random"});
}
BENCHMARK(match_loop);

}  // namespace
}  // namespace agon
