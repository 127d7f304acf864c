#pragma once

#include "runtime/game.h"

namespace agon {

// Each joins a game's rules to its built-in bots and its page of the manual.
Game snake_game();

Game battlesnake_game();

Game burger_game();

Game trek_game();

Games standard_games();

}  // namespace agon
