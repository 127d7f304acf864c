#pragma once

#include "runtime/bot_list.h"
#include "sim/snake/snake.h"

namespace agon::snake {

// Each module adds one or more bots.
void add_random(BotList<Snake>& bots);
void add_greedy(BotList<Snake>& bots);
void add_forager(BotList<Snake>& bots);
void add_planner(BotList<Snake>& bots);
void add_weighted(BotList<Snake>& bots);
void add_template(BotList<Snake>& bots);

// Runs every module.
void add_bots(BotList<Snake>& bots);

// The rules, their page of the manual and these bots: all of the game that needs only runtime/.
Game headless_game();

}  // namespace agon::snake
