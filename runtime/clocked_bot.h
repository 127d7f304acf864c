#pragma once

#include "runtime/game.h"

namespace agon {

// The extension of a game whose built-in bot can think by the clock. Such a bot never quite repeats
// itself, so it is known by how it plays at a fixed budget.
struct ClockedBot {
  std::string_view name;
  std::string_view clock;       // its parameter for the time, which is 0 if it uses no clock
  std::string_view fixed_spec;  // the same bot at a small, fixed budget
};

// Null unless the spec of a built-in bot asks it to think by the clock.
const ClockedBot* clocked_bot_of(const Game& game, std::string_view spec);

}  // namespace agon
