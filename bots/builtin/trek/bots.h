#pragma once

#include "runtime/bot_list.h"
#include "sim/trek/trek.h"

namespace agon::trek {

void add_bots(BotList<Trek>& bots);

}  // namespace agon::trek
