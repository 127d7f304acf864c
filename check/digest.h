#pragma once

#include "runtime/match_start.h"

namespace agon {

// Plays a match without forfeits from its start, and hashes the hash of each state, the actions and
// the placings into one number. Baselines hold these: the function can never change.
std::uint64_t digest_of(Simulation& simulation, const MatchStart& start, Tape actions,
                        const Placings& placings);

// Calls `visit(tick)` in each state of such a match, until it returns false or the game is over.
void for_each_state(Simulation& simulation, const MatchStart& start, Tape actions, auto visit) {
  const std::size_t tick_bytes = simulation.seats() * simulation.game().action_type->size;
  start.begin(simulation);
  for (int tick = 0; visit(tick) && !actions.empty() && !simulation.over(); ++tick) {
    simulation.step(actions.substr(0, tick_bytes));
    actions.remove_prefix(tick_bytes);
  }
}

// Where each byte of an action's fields is, in listed order.
std::vector<std::size_t> field_offsets(const Type& action);

}  // namespace agon
