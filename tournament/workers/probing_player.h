#pragma once

#include "tournament/workers/match_player.h"

namespace agon {

// For a tuning run: gives the tuned bots the values of each match's probe, and then lets `player`
// play it. A bot is replaced only when its values change.
std::unique_ptr<MatchPlayer> probing_player(const Workload& workload,
                                            std::unique_ptr<MatchPlayer> player);

}  // namespace agon
