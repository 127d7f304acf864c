#pragma once

#include <optional>
#include <string>

#include "replay/replay.h"

namespace agon {

struct Mismatch {
  int tick = 0;  // the first state that is known to be wrong
  std::string reason;
};

// Plays a replay on a simulation with its settings, and compares all that it recorded.
std::optional<Mismatch> verify(Simulation& simulation, const Replay& replay);

std::vector<std::uint32_t> hash_each_tick(const Replay& replay);

struct Divergence {
  int tick = 0;  // the first state that differs
  Difference difference;
};

// Where two replays of one game part. A difference in settings or actions counts only if no state
// shows one.
std::optional<Divergence> first_divergence(const Replay& first, const Replay& second);

}  // namespace agon
