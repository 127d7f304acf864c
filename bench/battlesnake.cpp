#include "sim/battlesnake/battlesnake.h"

#include <hwy/targets.h>

#include "bench/match_loop.h"
#include "games/games.h"
#include "sim/battlesnake/territory.h"

namespace agon {
namespace {

using Words = std::vector<std::string>;

const Game game = battlesnake_game();

// The standard workload spawns food on a true 15% of turns, which is the official setting of 16.
Words workload(Words settings = {}) {
  settings.emplace_back("food_chance=16");
  return settings;
}

Words random_bots(std::int64_t seats) { return {static_cast<std::size_t>(seats), "random"}; }

void one_at_a_time(benchmark::State& timing) {
  time_matches(timing, game, random_bots(timing.range()), workload());
}
BENCHMARK(one_at_a_time)->Arg(4)->Arg(2);

void batch(benchmark::State& timing, std::int64_t target) {
  if ((hwy::SupportedTargets() & target) == 0) return timing.SkipWithError("not on this CPU");
  hwy::SetSupportedTargetsForTest(target);
  const Table table(game, random_bots(timing.range()), workload());
  constexpr int matches = 10'000;
  double ticks = 0;
  Seed seed = 0;
  for ([[maybe_unused]] auto _ : timing) {
    ticks +=
        static_cast<double>(game.play_batch(table.simulation().config(), ++seed, matches).ticks);
  }
  hwy::SetSupportedTargetsForTest(0);
  timing.counters["ticks_per_second"] = {ticks, benchmark::Counter::kIsRate};
  timing.counters["mean_ticks"] = {ticks / matches, benchmark::Counter::kAvgIterations};
}
BENCHMARK_CAPTURE(batch, avx512, HWY_AVX3)->Arg(4)->Arg(2);
BENCHMARK_CAPTURE(batch, avx2, HWY_AVX2)->Arg(4)->Arg(2);

// Counts one snake's moves, so that boards and seat counts can be compared.
void snake_moves(benchmark::State& timing, const Words& settings) {
  Table table(game, random_bots(timing.range()), workload(settings));
  double moves = 0;
  Seed seed = 0;
  for ([[maybe_unused]] auto _ : timing) {
    const PlayedMatch& match = table.play(++seed);
    for (const Placing& placing : match.placings) {
      moves += static_cast<double>(std::min<std::int64_t>(placing.score + 1, match.ticks));
    }
  }
  timing.counters["moves_per_second"] = {moves, benchmark::Counter::kIsRate};
}
BENCHMARK_CAPTURE(snake_moves, 11x11, Words{})->Arg(4)->Arg(1)->Arg(2)->Arg(8)->Arg(16);
BENCHMARK_CAPTURE(snake_moves, 7x7, Words{"width=7", "height=7"})->Arg(4)->Arg(8);
BENCHMARK_CAPTURE(snake_moves, 21x12, Words{"width=21", "height=12"})->Arg(4);
BENCHMARK_CAPTURE(snake_moves, 19x19, Words{"width=19", "height=19"})->Arg(4);
BENCHMARK_CAPTURE(snake_moves, 25x25, Words{"width=25", "height=25"})->Arg(4)->Arg(16);
BENCHMARK_CAPTURE(snake_moves, royale, Words{"ruleset=royale"})->Arg(4);
BENCHMARK_CAPTURE(snake_moves, wrapped, Words{"ruleset=wrapped"})->Arg(4);
BENCHMARK_CAPTURE(snake_moves, constrictor, Words{"ruleset=constrictor"})->Arg(4);
BENCHMARK_CAPTURE(snake_moves, wrapped_constrictor, Words{"ruleset=wrapped_constrictor"})->Arg(4);

const battlesnake::State& state_of(const Simulation& simulation) {
  return *reinterpret_cast<const battlesnake::State*>(simulation.state().data());
}

void final_hash(benchmark::State& timing) {
  Table table(game, random_bots(timing.range()), workload());
  Simulation& simulation = table.simulation();
  std::vector<battlesnake::State> ends;
  for (Seed seed = 0; seed < 4096; ++seed) {
    table.play(seed);
    ends.push_back(state_of(simulation));
  }
  std::size_t next = 0;
  for ([[maybe_unused]] auto _ : timing) {
    simulation.set_state(std::as_bytes(std::span(&ends[next++ % ends.size()], 1)));
    benchmark::DoNotOptimize(simulation.hash());
  }
}
BENCHMARK(final_hash)->Arg(4)->Arg(2);

// On 65,536 positions of the workload in which seat 0 is alive.
void fills(benchmark::State& timing, decltype(battlesnake::voronoi) fill, const Words& settings) {
  constexpr std::size_t count = 65'536;
  Table table(game, random_bots(timing.range()), workload(settings));
  Simulation& simulation = table.simulation();
  std::vector<battlesnake::View> positions;
  positions.reserve(2 * count);
  for (Seed seed = 0; positions.size() < count; ++seed) {
    Tape rest = table.play(seed).actions;
    simulation.reset(seed);
    for (; !rest.empty() && simulation.acting().contains(0); rest.remove_prefix(timing.range())) {
      positions.push_back(state_of(simulation));
      simulation.step(rest.substr(0, timing.range()));
    }
  }
  const auto& config = simulation.config().as<battlesnake::Config>();
  const std::size_t used = offsetof(battlesnake::View, cells) + config.grid_size + 64;
  std::size_t next = 0;
  for ([[maybe_unused]] auto _ : timing) {
    // A bot's position is in the cache, whereas these take up 58 MB.
    const auto* ahead = reinterpret_cast<const char*>(&positions[(next + 8) % count]);
    for (std::size_t offset = 0; offset <= used; offset += 64) __builtin_prefetch(ahead + offset);
    benchmark::DoNotOptimize(fill(positions[next++ % count], config, 0, {}));
  }
  timing.counters["fills_per_second"] = {1, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK_CAPTURE(fills, voronoi, battlesnake::voronoi, Words{})->Arg(4)->Arg(2);
BENCHMARK_CAPTURE(fills, flood, battlesnake::flood_fill, Words{})->Arg(4)->Arg(2);
BENCHMARK_CAPTURE(fills, voronoi_wrapped, battlesnake::voronoi, Words{"ruleset=wrapped"})
    ->Arg(4)
    ->Arg(2);
BENCHMARK_CAPTURE(fills, voronoi_19x19, battlesnake::voronoi, Words{"width=19", "height=19"})
    ->Arg(4)
    ->Arg(2);
BENCHMARK_CAPTURE(fills, voronoi_25x25, battlesnake::voronoi, Words{"width=25", "height=25"})
    ->Arg(4);

}  // namespace
}  // namespace agon
