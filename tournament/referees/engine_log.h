#pragma once

#include <span>

#include "bots/entrant.h"
#include "tournament/referees/result.h"

namespace agon::referees {

// Adds what the log of CodinGame's engine tells and the scores conceal: which bots failed, and what
// they logged. Returns false if `result.log` is no such log. Throws a RefereeFailure if it says
// that the referee failed.
//
// The engine calls a crash a timeout. `exits` tells them apart, where it is known: for each seat,
// how its bot ended before the match did, such as "exited with status 1", or else nothing.
bool read_engine_log(RefereeResult& result, std::span<const std::string> exits = {},
                     const BotLimits& limits = {});

}  // namespace agon::referees
