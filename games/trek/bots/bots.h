#pragma once

#include "runtime/bot_list.h"
#include "sim/trek/trek.h"

namespace agon::trek {

void add_bots(BotList<Trek>& bots);

// The rules, their page of the manual and these bots: all of the game that needs only runtime/.
Game headless_game();

}  // namespace agon::trek
