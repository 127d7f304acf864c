#pragma once

#include <functional>

#include "runtime/game.h"

// The real games behind wrappers whose faults can be switched on and off.
namespace agon {

// Kept by the wrapper, so that it can stand for something that a game failed to list or to save.
struct Extras {
  int unlisted = 0;  // in the state's bytes, but not among its fields
  int hidden = 0;    // in neither
};

struct Plant {
  // Called in each new state, which it may alter with `nudge`.
  std::function<void(Simulation& real, int tick, Extras& extras)> in_rules;
  // Called on each action of the bot `suspect`, which otherwise plays as `random`.
  std::function<ActionBits(ActionBits action, int tick)> in_bot;
};

inline Plant planted;

std::vector<Game> with_faults(Games games);

// Adds to one number of the state, at a path such as "snakes.1.health".
void nudge(Simulation& simulation, std::string_view path, int amount);

}  // namespace agon
