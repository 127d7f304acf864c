#pragma once

#include "check/check.h"
#include "check/history.h"
#include "tournament/record.h"

namespace agon {

// Finds where a match parts from its baseline. One object serves many, since states can be large.
class Comparer {
 public:
  Comparer(Simulation& simulation, const Baseline& baseline)
      : simulation_(simulation),
        old_state_(baseline.state_type->type()),
        same_fields_(!first_change(old_state_.type(), *simulation.game().snapshot_type)) {}

  [[nodiscard]] bool same_fields() const { return same_fields_; }

  // A difference in actions or placings counts only if no state shows one.
  std::optional<CheckFailure> compare(const MatchRecord& now, const MatchStart& start, Tape actions,
                                      const BaselineMatch& was, const History& history);

 private:
  std::optional<CheckFailure> first_other_state(const MatchStart& start, Tape actions,
                                                ChangeReader old_states, int old_ticks);
  // If a seat's action on the way to state `tick` is not what it was.
  [[nodiscard]] std::optional<CheckFailure> other_choice(Tape old_actions, Tape actions,
                                                         int tick) const;

  Simulation& simulation_;
  Object old_state_;
  bool same_fields_;
  FlatValue words_;
};

}  // namespace agon
