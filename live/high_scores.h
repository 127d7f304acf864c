#pragma once

#include <optional>

#include "replay/replay.h"

namespace agon::live {

// Keeps a seat's score if it is the best so far with the same game, settings and opponents, and
// returns the best before it. Each best is a number in a file of its own under the user's state
// folder, so games that end at the same time cannot lose each other's.
std::optional<std::int64_t> enter_high_score(const Replay& replay, int seat);

}  // namespace agon::live
