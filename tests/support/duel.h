#pragma once

#include <string>
#include <vector>

#include "runtime/game.h"

namespace agon {

struct DuelShares {
  double won = 0;  // by the first bot, from 0 to 1
  double drawn = 0;
};

// Plays each seed from both seats.
DuelShares duel(const Game& game, const std::string& first, const std::string& second, int seeds,
                const std::vector<std::string>& settings = {});

}  // namespace agon
