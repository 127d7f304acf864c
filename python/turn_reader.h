#pragma once

#include "runtime/env/observer.h"

namespace agon::python {

// Turns the `turn` messages that a program is sent into the observations that an Env would give.
class TurnReader {
 public:
  TurnReader(const Simulation& rules, std::string_view observation);

  [[nodiscard]] const Observer& observer() const { return observer_; }

  // Throws bad input for a message that does not fit the game.
  void read(std::string_view message, int seat, std::byte* observation, bool* mask);

 private:
  std::unique_ptr<Simulation> simulation_;
  Observer observer_;
  bool has_plain_view_;
  LegalActions legal_;
};

// Puts a simulation in a state in which the seat would be sent this message. See assume_view.
void assume_turn(Simulation& simulation, std::string_view message, int seat, Seed seed);

}  // namespace agon::python
