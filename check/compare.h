#pragma once

#include "check/check.h"
#include "check/history.h"
#include "tournament/record.h"

namespace agon {

// Finds where a match parts from its baseline. One object serves many, since states can be large.
class Comparer {
 public:
  explicit Comparer(Simulation& simulation)
      : simulation_(simulation), old_state_(*simulation.game().snapshot_type) {}

  // A difference in actions or placings counts only if no state shows one.
  std::optional<CheckFailure> compare(const MatchRecord& now, Tape actions,
                                      const BaselineMatch& was, const History& history);

 private:
  std::optional<CheckFailure> first_other_state(const MatchRecord& now, Tape actions,
                                                ChangeReader old_states, int old_ticks);
  // If a seat's action on the way to state `tick` is not what it was.
  [[nodiscard]] std::optional<CheckFailure> other_choice(Tape old_actions, Tape actions,
                                                         int tick) const;

  Simulation& simulation_;
  Object old_state_;
  FlatValue words_;
};

}  // namespace agon
