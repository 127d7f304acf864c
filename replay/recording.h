#pragma once

#include "replay/replay.h"

namespace agon {

// Plays a live game tick by tick, and keeps its replay. Every change to the simulation goes through
// it. The simulation must outlive it.
class Recording {
 public:
  // Resets the simulation.
  Recording(Simulation& simulation, Seed seed);

  [[nodiscard]] int tick() const { return replay_.ticks; }
  [[nodiscard]] std::span<const Forfeit> forfeits() const { return replay_.forfeits; }
  [[nodiscard]] Seats forfeited() const;

  // Throws bad input for an event that the game refuses, or once the game is over.
  void apply(Value event);

  // Takes an action for each seat, and ignores those of seats that are not acting. `leaving` are
  // the seats that forfeit in this tick. The game must not be over.
  void step(std::span<const ActionBits> actions, std::span<const Forfeit> leaving = {});

  // The game up to its last step, with a name for each seat.
  [[nodiscard]] Replay replay(std::vector<std::string> names) const;

 private:
  Simulation* simulation_;
  Replay replay_;
};

}  // namespace agon
