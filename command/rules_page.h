#pragma once

#include <string>

#include "runtime/game.h"

namespace agon {

// The game's page of the manual, and a table of these settings.
std::string rules_page(const Game& game, Value config);

}  // namespace agon
