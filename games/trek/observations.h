#pragma once

#include "runtime/game.h"

namespace agon::trek {

// What agents and searches need of the game: see docs/observations.md.
void add_learning(Game& game);

}  // namespace agon::trek
