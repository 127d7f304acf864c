#pragma once

#include <string>
#include <vector>

#include "runtime/game.h"

namespace agon {

struct ConformanceCase {
  std::string name;
  int seats = 2;
  std::vector<std::string> settings;  // as "KEY=VALUE"
  int fairness_seeds = 400;           // fewer for a game whose matches are slow
};

// Registers with GoogleTest, for each case, the tests that the game's traits call for:
//
//   const bool conforms = add_conformance_tests(snake_game, {{"Duel", 2}, {"Crowd", 10}});
bool add_conformance_tests(Game (*make_game)(), const std::vector<ConformanceCase>& cases);

}  // namespace agon
