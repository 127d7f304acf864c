// What `agon check` costs beyond playing: compare each game's `check` with its `play`.

#include "check/check.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <unistd.h>

#include "check/terms.h"
#include "games/games.h"
#include "os/files.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

// A tournament file of 1,000 matches, and its baseline once that is recorded.
struct Scratch {
  Scratch(std::string_view game, std::string_view rival) {
    write_file(file, fmt::format("game = '{}'\nseats = 2\nseeds = 500\n"
                                 "bots = [{{spec = 'random'}}, {{spec = '{}'}}]\n",
                                 game, rival));
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    unlink(file.c_str());
    unlink(baseline_path(file).c_str());
  }

  Path file = std::filesystem::temp_directory_path() / fmt::format("agon-{}.toml", getpid());
};

void play(benchmark::State& state, std::string_view game, std::string_view rival) {
  struct Ignorer final : MatchListener {
    bool on_match(const MatchRecord& /*record*/) override { return true; }
  } ignorer;
  const Definition definition =
      read_tournament_to_check(Scratch(game, rival).file, standard_games()).definition;
  const Schedule schedule(definition);
  const auto fixture_at = [&](std::int64_t number) { return schedule[number]; };
  while (state.KeepRunning()) play_matches({definition, schedule.matches(), fixture_at}, ignorer);
}

void check(benchmark::State& state, std::string_view game, std::string_view rival) {
  const Scratch scratch(game, rival);
  check_tournament(scratch.file, standard_games(), {.update = true});
  while (state.KeepRunning()) {
    if (check_tournament(scratch.file, standard_games(), {}).status != CheckStatus::passed)
      state.SkipWithError("the check failed");
  }
  state.counters["baseline_bytes"] = static_cast<double>(file_size(baseline_path(scratch.file)));
}

void a_few_times(benchmark::internal::Benchmark* run) {
  run->Iterations(3)->UseRealTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(play, snake, "snake", "greedy")->Apply(a_few_times);
BENCHMARK_CAPTURE(check, snake, "snake", "greedy")->Apply(a_few_times);
BENCHMARK_CAPTURE(play, battlesnake, "battlesnake", "greedy")->Apply(a_few_times);
BENCHMARK_CAPTURE(check, battlesnake, "battlesnake", "greedy")->Apply(a_few_times);
BENCHMARK_CAPTURE(play, burger, "burger", "cook")->Apply(a_few_times);
BENCHMARK_CAPTURE(check, burger, "burger", "cook")->Apply(a_few_times);
BENCHMARK_CAPTURE(play, trek, "trek", "gunner")->Apply(a_few_times);
BENCHMARK_CAPTURE(check, trek, "trek", "gunner")->Apply(a_few_times);

}  // namespace
}  // namespace agon
