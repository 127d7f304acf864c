// The real `standings` command on made-up runs, and what a seed costs a sequential test.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "games/games.h"
#include "replay/packing.h"
#include "stats/sequential_test.h"
#include "tournament/choices.h"
#include "tournament/store/run_writer.h"

namespace agon {
namespace {

// Bots span about 800 Elo, and every match is another game of 32 ticks.
void write_run(const Path& path, int bots, int seats, std::int64_t matches) {
  constexpr int ticks = 32;
  Definition definition = define({.game = "battlesnake",
                                  .bots = std::vector<Entrant>(bots, {.spec = "random"}),
                                  .seats = seats},
                                 standard_games());
  definition.seeds = 1 + (matches - 1) / Schedule(definition).matches_per_seed();
  create_run(path, definition);
  const Schedule schedule(definition);
  RunWriter writer(path);
  Stream luck(1);
  MatchRecord record{.ticks = ticks};
  std::string tape(static_cast<std::size_t>(ticks) * seats, 0);
  for (std::int64_t number = 0; number < schedule.matches(); ++number) {
    static_cast<Fixture&>(record) = schedule[number];
    record.hash = luck.next();
    record.placings = {};
    for (const int bot : record.bots)
      record.placings.push_back({1, luck.below(30) + 25 * bot / bots});
    for (Placing& placing : record.placings) {
      for (const Placing& other : record.placings) placing.rank += other.score > placing.score;
    }
    for (char& action : tape) action = static_cast<char>(luck.below(4));
    pack_actions(tape, record.packed_actions);
    writer.add(record);
    if (number % 100'000 == 0) writer.commit();
  }
  writer.finish();
}

// Empty if the command failed.
std::optional<rusage> run_standings(const Path& run) {
  const Path program = read_symlink(Path("/proc/self/exe")).parent_path().parent_path() / "agon";
  const std::array<const char*, 5> words{program.c_str(), "standings", run.c_str(), "--json"};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawn(&child, words[0], &actions, nullptr,
                           const_cast<char* const*>(words.data()), environ);
  posix_spawn_file_actions_destroy(&actions);
  rusage usage{};
  if (status == 0) wait4(child, &status, 0, &usage);
  return status == 0 ? std::optional(usage) : std::nullopt;
}

void standings(benchmark::State& state) {
  const Path run = std::filesystem::temp_directory_path() / fmt::format("agon-{}.db", getpid());
  write_run(run, state.range(0), state.range(1), state.range(2));
  for (auto _ : state) {
    const std::optional<rusage> usage = run_standings(run);
    if (!usage) {
      state.SkipWithError("agon standings failed; build the agon target too");
      break;
    }
    const auto seconds = [](timeval time) { return time.tv_sec + time.tv_usec / 1e6; };
    state.counters["cpu_seconds"] += seconds(usage->ru_utime) + seconds(usage->ru_stime);
    state.counters["peak_megabytes"] = usage->ru_maxrss / 1024.0;
  }
  state.counters["cpu_seconds"].flags = benchmark::Counter::kAvgIterations;
  remove(run);
}
BENCHMARK(standings)
    ->ArgNames({"bots", "seats", "matches"})
    ->Args({100, 2, 1'000'000})
    ->Args({100, 2, 10'000'000})
    ->Args({100, 8, 1'000'000})
    ->Args({4, 2, 10'000'000})
    ->Iterations(3)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

void seed_of_test(benchmark::State& state, TestPlan plan, int scores) {
  SequentialTest test(plan);
  Stream luck(1);
  for (auto _ : state) {
    test.add(luck.below(scores) / (scores - 1.0));
    benchmark::DoNotOptimize(test.decision());
  }
}
BENCHMARK_CAPTURE(seed_of_test, normalized, {}, 5);
BENCHMARK_CAPTURE(seed_of_test, logistic, {.model = Model::logistic}, 5);
BENCHMARK_CAPTURE(seed_of_test, field_of_4, {Trial::field, Model::logistic}, 49);
BENCHMARK_CAPTURE(seed_of_test, solo_cap_100,
                  {.trial = Trial::solo, .model = Model::score, .cap = 100}, 201);

}  // namespace
}  // namespace agon
