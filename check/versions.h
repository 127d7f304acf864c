#pragma once

#include <functional>

#include "check/terms.h"
#include "replay/replay.h"

// The two versions of a match: as its baseline has it, and as it plays now.
namespace agon {

// Calls `visit(tick, state)` for states 0 to `last`. It needs nothing of the game.
void for_each_recorded_state(const Baseline& baseline, int match, int last,
                             const std::function<void(int, Value)>& visit);

// Throws bad input if the game no longer plays the recorded actions as it did.
Replay recorded_replay(const Baseline& baseline, const Definition& definition, int match);

Replay present_replay(const Definition& definition, int match);

}  // namespace agon
