#pragma once

#include "runtime/game.h"

namespace agon {

// Adds the bots that need to know nothing of a game, unless it has its own of their names:
// `random`, and `mcts` if the game suits it.
void add_general_bots(Game& game);

BuiltinBot mcts_bot();

}  // namespace agon
