#pragma once

#include <string>

#include "runtime/game.h"

namespace agon {

// Answers {"config","state","actions"} with the next state, leaving out every random event.
class ForwardModel {
 public:
  // Throws bad input if the game has no such step. `defaults` fills what a config leaves out.
  ForwardModel(const Game& game, Object defaults);

  std::string next_state(std::string_view request);

 private:
  const Game& game_;
  Object defaults_;
  std::string simulated_config_;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace agon
