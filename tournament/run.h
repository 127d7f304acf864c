#pragma once

#include <functional>
#include <optional>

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
};

// Throws an Error unless the path is free, the run is within the limits and every bot can start.
void check_new_run(const Path& path, const Definition& definition);

// A stored run, held for writing.
class Run {
 public:
  // Makes a new run, once every bot has been seen to start.
  Run(const Path& path, const Definition& definition, Games games);
  // Takes up a stored run, with more seeds if those are given. Throws bad input if another process
  // is writing it or a bot's files have changed.
  Run(const Path& path, Games games, std::optional<std::int64_t> seeds = {});

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] const Definition& definition() const { return definition_; }

  // Plays whatever is not stored yet. However that ends, what was stored stays; if it ends early,
  // an Error says how to resume.
  void play(const PlayOptions& options);

 private:
  void play_missing(const PlayOptions& options);

  Path path_;
  Games games_;
  RunWriter writer_;
  Definition definition_;
};

}  // namespace agon
