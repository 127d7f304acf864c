#include <benchmark/benchmark.h>

#include <chrono>

#include "games/games.h"
#include "replay/recording.h"
#include "replay/timeline.h"

// Seeks as the viewer does, to random ticks of a replay of 100,000.
namespace agon {
namespace {

constexpr int ticks = 100'000;

Replay long_replay(const Game& game, int seats, std::string_view bot_name,
                   std::vector<std::string> settings) {
  settings.push_back("max_ticks=" + std::to_string(ticks));
  const auto simulation = game.simulate(game.configure(settings).value(), seats);
  Recording recording(*simulation, 1);
  std::vector<std::unique_ptr<Bot>> bots;
  for (int seat = 0; seat < seats; ++seat) {
    bots.push_back(game.make_bot(bot_name));
    bots.back()->start({*simulation, seat, bot_seed(1, seat)});
  }
  std::vector<ActionBits> actions(seats);
  while (!simulation->over()) {
    for (const int seat : simulation->acting()) {
      actions[seat] = bots[seat]->play(simulation->view(seat).data(), recording.tick());
    }
    recording.step(actions);
  }
  return recording.replay(std::vector<std::string>(seats, "bot"));
}

void seek(benchmark::State& state, const char* game, int seats, const char* bot,
          const std::vector<std::string>& settings) {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  const auto now = std::chrono::steady_clock::now;
  const Replay replay = long_replay(find_game(standard_games(), game), seats, bot, settings);
  if (replay.ticks != ticks) return state.SkipWithError("the match ended early");
  const auto opened = now();
  Timeline timeline(replay);
  state.counters["open_ms"] = Milliseconds(now() - opened).count();
  Stream luck(1);
  Milliseconds slowest{};
  for (auto _ : state) {
    const auto began = now();
    timeline.seek(luck.below(ticks + 1));
    slowest = std::max<Milliseconds>(slowest, now() - began);
  }
  state.counters["slowest_ms"] = slowest.count();
}

BENCHMARK_CAPTURE(seek, snake_10, "snake", 10, "greedy", {"width=128", "height=64"})
    ->Iterations(2000)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(seek, trek_29, "trek", 29, "gunner", {})
    ->Iterations(2000)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace agon
