#pragma once

#include "tournament/workers/match_player.h"

namespace agon::referees {

// Has the definition's referee play the matches.
PlayerMaker refereed_players(const Workload& workload);

}  // namespace agon::referees
