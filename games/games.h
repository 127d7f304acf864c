#pragma once

#include "runtime/game.h"

namespace agon {

// Each is made in games/NAME/game.cpp, with its bots, scene, keys, starters and commands. The build
// finds a new folder by itself, but its game must be declared here and listed in games.cpp.
Game snake_game();
Game battlesnake_game();
Game burger_game();
Game trek_game();

// The games of the program agon.
Games standard_games();

}  // namespace agon
