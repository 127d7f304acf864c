#pragma once

#include "runtime/bot_list.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon::battlesnake {

void add_random_bot(BotList<Battlesnake>& bots);

// The ladder, weakest first.
inline void add_bots(BotList<Battlesnake>& bots) { add_random_bot(bots); }

}  // namespace agon::battlesnake
