#pragma once

#include <functional>
#include <optional>

#include "tournament/held_files.h"
#include "tournament/newcomers.h"
#include "tournament/record.h"
#include "tournament/store/run_writer.h"

namespace agon {

struct RunProgress {
  std::int64_t stored = 0;
  std::int64_t total = 0;
};

// Can end a run before its last seed, as a sequential test does.
class StoppingRule {
 public:
  virtual ~StoppingRule() = default;

  // Sees every match of the run once, in any order. Once the run is decided, it returns how many
  // matches count; the rest are dropped, so that the job count changes nothing.
  virtual std::optional<std::int64_t> add(const MatchRecord& record) = 0;
};

struct PlayOptions {
  std::optional<int> jobs;
  StoppingRule* stopping_rule = nullptr;
  std::function<void(RunProgress)> on_progress;
  // Called whenever every match is stored. If it gives the run more seeds, play goes on.
  std::function<void()> on_all_stored;
};

// Throws an Error unless the path is free, the run is within the limits and every bot can start.
// Adds the files that the bots start with to the definition, which `files` goes on doing.
void check_new_run(const Path& path, Definition& definition, HeldFiles& files);

// A stored run, held for writing.
class Run {
 public:
  // Makes a new run, once every bot has been seen to start.
  Run(const Path& path, Definition definition, Games games);
  // Takes up a stored run, with more seeds if those are given. Throws bad input if another process
  // is writing it or a bot or the game has changed.
  Run(const Path& path, Games games, std::optional<std::int64_t> seeds = {});
  // Takes up a stored run and adds bots to it. If that throws, the run is as it was.
  Run(const Path& path, Games games, const Newcomers& newcomers);

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] const Definition& definition() const { return definition_; }

  // Plays whatever is not stored yet. However that ends, what was stored stays; if it ends early,
  // an Error says how to resume.
  void play(const PlayOptions& options);

  // Stores a tuning run's new budgets or rounds.
  void retune(const Tuning& tuning);

 private:
  void take_up(const std::function<void(RunReader&)>& change);
  void play_missing(const PlayOptions& options);
  // Returns whether there was anything new to store.
  bool store_file_versions();

  Path path_;
  Games games_;
  Definition definition_;
  HeldFiles files_;
  RunWriter writer_;
};

}  // namespace agon
