#pragma once

#include "runtime/game.h"

namespace agon {

// Each is made in games/NAME/game.cpp, with its bots, scene, keys, starters and commands.
Game snake_game();
Game battlesnake_game();
Game burger_game();
Game trek_game();

Games standard_games();

}  // namespace agon
