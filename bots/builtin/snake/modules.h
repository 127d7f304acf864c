#pragma once

#include "runtime/bot_list.h"
#include "sim/snake/snake.h"

namespace agon::snake {

// Each module adds one or more bots.
void add_random(BotList<Snake>& bots);

// Runs every module.
void add_bots(BotList<Snake>& bots);

}  // namespace agon::snake
