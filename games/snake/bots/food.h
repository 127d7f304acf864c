#pragma once

#include "games/snake/bots/search.h"

namespace agon::snake {

// What a bot would give for each kind of food, on any scale.
struct Appetite {
  int remains = 0;
  std::array<int, max_fruits> fruit{};  // in the order of Board::fruit
};

// Runs a search that has been started until it is sure which food is worth most a step.
Maybe<Spot> best_food(Search& search, const Board& board, const Torus& torus, Spot head,
                      const Appetite& appetite);

}  // namespace agon::snake
