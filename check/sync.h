#pragma once

#include "check/check.h"
#include "check/flatten.h"
#include "runtime/game.h"
#include "runtime/match_start.h"

namespace agon {

// Runs every tick of a match twice more: from a copy of the state, which catches what a game keeps
// outside it, and from a state rebuilt out of its listed fields, which catches a missing field.
class SyncTest {
 public:
  explicit SyncTest(Simulation& simulation);

  std::optional<CheckFailure> run(const MatchStart& start, Tape actions);

 private:
  void rebuild();
  [[nodiscard]] std::optional<Difference> difference_from(const Simulation& other) const;

  Simulation& simulation_;
  std::unique_ptr<Simulation> copy_;
  std::unique_ptr<Simulation> rebuilt_;
  Object listed_;
  FlatValue words_;
};

}  // namespace agon
