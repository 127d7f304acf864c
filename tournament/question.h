#pragma once

#include "replay/position.h"
#include "tournament/choices.h"

namespace agon {

// A position, and the seat that a bot is asked to move for.
struct Question {
  const Game* game = nullptr;
  std::string settings;  // these two as JSON
  std::string state;
  int seats = 0;
  int seat = 0;
  Seed seed = 1;

  // A simulation in that state.
  [[nodiscard]] std::unique_ptr<Simulation> set_up() const;
};

// The seat is the position's own if it has one. The choices may change its settings and seed.
// Throws bad input unless that seat acts in the position.
Question pose(const Position& position, std::optional<int> seat, const Game& game, Choices choices);

// A run's definition with that bot in seat 0, which gives its name and limits.
Definition define_asking(const Question& question, std::string_view spec, Choices choices,
                         Games games);

}  // namespace agon
