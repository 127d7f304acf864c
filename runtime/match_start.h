#pragma once

#include "runtime/match.h"

namespace agon {

// All that leads to state 0 of a match.
struct MatchStart {
  Seed seed = 0;
  std::optional<Object> position;  // a snapshot to play on from
  std::string opening;             // a Tape of actions that are taken first

  [[nodiscard]] std::optional<Value> snapshot() const {
    return position ? std::optional(position->value()) : std::nullopt;
  }
  void begin(Simulation& simulation) const { begin_match(simulation, seed, snapshot(), opening); }
};

}  // namespace agon
