#pragma once

#include "runtime/bot_list.h"
#include "sim/burger/burger.h"

namespace agon::burger {

void add_bots(BotList<Burger>& bots);

}  // namespace agon::burger
