#include "sim/snake/snake.h"

#include "bench/match_loop.h"
#include "games/games.h"
#include "sim/snake/scan.h"

namespace agon {
namespace {

using Words = std::vector<std::string>;

void random_bots(benchmark::State& timing, int seats, const Words& settings) {
  time_matches(timing, snake_game(), Words(seats, "random"), settings);
}
BENCHMARK_CAPTURE(random_bots, 2, 2, {});
BENCHMARK_CAPTURE(random_bots, 4, 4, {});
BENCHMARK_CAPTURE(random_bots, 10, 10, {});
BENCHMARK_CAPTURE(random_bots, 4_box, 4, {"walls=box"});
BENCHMARK_CAPTURE(random_bots, 4_random_walls, 4, {"walls=random"});
BENCHMARK_CAPTURE(random_bots, 4_one_life, 4, {"respawn=0"});
BENCHMARK_CAPTURE(random_bots, 4_largest, 4, {"width=128", "height=64"});
BENCHMARK_CAPTURE(random_bots, 10_largest, 10, {"width=128", "height=64"});
BENCHMARK_CAPTURE(random_bots, 10_smallest, 10, {"width=12", "height=12"});

// Starts with remains on every free cell of the largest board.
void among_remains(benchmark::State& timing, int seats, int ticks) {
  const Game game = snake_game();
  const Words settings{"width=128", "height=64", "max_ticks=" + std::to_string(ticks)};
  const auto simulation = game.simulate(game.configure(settings).value(), seats);
  simulation->reset(1);
  const auto start = std::make_unique<Snake::Snapshot>();
  *start = simulation->snapshot().as<Snake::Snapshot>();
  snake::for_each_cell_with(simulation->view(0).as<Snake::View>(),
                            simulation->config().as<Snake::Config>().torus, snake::empty_tile,
                            [&](Cell cell) { start->remains.push_back(cell); });
  time_matches(timing, game, Words(seats, "random"), settings, {.start = Value::of(*start)});
}
BENCHMARK_CAPTURE(among_remains, 4_for_2000, 4, 2000);
BENCHMARK_CAPTURE(among_remains, 4_for_100000, 4, 100'000);
BENCHMARK_CAPTURE(among_remains, 10_for_100000, 10, 100'000);

void duel(benchmark::State& timing, const std::string& bot) {
  time_matches(timing, snake_game(), {bot, bot});
}
BENCHMARK_CAPTURE(duel, greedy, "greedy");
BENCHMARK_CAPTURE(duel, forager, "forager");
BENCHMARK_CAPTURE(duel, planner, "planner");
BENCHMARK_CAPTURE(duel, ai, "ai");

// Steps through a recorded match and hashes each state, as baselines and replay files do.
void hash_each_tick(benchmark::State& timing, const Words& bots) {
  const Game game = snake_game();
  Table table(game, bots);
  const Tape actions = table.play(1).actions;
  Simulation& simulation = table.simulation();
  double ticks = 0;
  for ([[maybe_unused]] auto _ : timing) {
    simulation.reset(1);
    for (std::size_t at = 0; at < actions.size(); at += bots.size()) {
      ticks += simulation.step(actions.substr(at, bots.size()));
      benchmark::DoNotOptimize(simulation.hash());
    }
  }
  timing.counters["ticks_per_second"] = {ticks, benchmark::Counter::kIsRate};
}
BENCHMARK_CAPTURE(hash_each_tick, random, {"random", "random"});
BENCHMARK_CAPTURE(hash_each_tick, greedy_random, {"greedy", "random"});
BENCHMARK_CAPTURE(hash_each_tick, planner_forager, {"planner", "forager"});

}  // namespace
}  // namespace agon
