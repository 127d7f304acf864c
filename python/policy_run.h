#pragma once

#include <chrono>

#include "runtime/env/env.h"
#include "tournament/choices.h"
#include "tournament/store/run_writer.h"

namespace agon::python {

// A run in which some bots are policies. It has the schedule and the store of any other, but its
// matches are played in the envs of an Env, which the caller steps with the policies' actions:
//
//   while (run.refill()) run.env().step(actions);
class PolicyRun {
 public:
  // The policies come first among the run's bots, and the rest must be built in. Throws bad input
  // for choices that make no run, or if the path is taken.
  PolicyRun(Path path, std::span<const std::string> policies, Choices choices, Games games,
            EnvOptions options);

  [[nodiscard]] Env& env() const { return *env_; }
  // The bot in each seat of each env.
  [[nodiscard]] std::span<const int> seated() const { return seated_; }

  // Takes the finished matches, and starts others in their places. Returns whether any is going.
  bool refill();
  // Stores all that has finished. A run in which no policy has made a move leaves no file.
  void finish();

 private:
  struct Playing {
    Fixture fixture;
    MatchStart start;
  };

  void start_next(int env);
  void take_finished(int env);
  void store();

  Path path_;
  Definition definition_;
  int policies_;
  Schedule schedule_;
  std::unique_ptr<Simulation> simulation_;
  std::unique_ptr<Env> env_;
  std::vector<int> seated_;
  std::vector<std::optional<Playing>> playing_;  // by env
  std::int64_t next_match_ = 0;
  bool has_moved_ = false;
  std::vector<MatchRecord> unstored_;
  std::chrono::steady_clock::time_point stored_at_ = std::chrono::steady_clock::now();
  std::optional<RunWriter> writer_;
};

}  // namespace agon::python
