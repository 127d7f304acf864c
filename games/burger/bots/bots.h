#pragma once

#include "runtime/bot_list.h"
#include "sim/burger/burger.h"

namespace agon::burger {

void add_bots(BotList<Burger>& bots);

// The rules, their page of the manual and these bots: all of the game that needs only runtime/.
Game headless_game();

}  // namespace agon::burger
