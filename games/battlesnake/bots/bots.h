#pragma once

#include "runtime/bot_list.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon::battlesnake {

void add_random_bot(BotList<Battlesnake>& bots);
void add_greedy_bot(BotList<Battlesnake>& bots);
void add_territory_bot(BotList<Battlesnake>& bots);
void add_monte_carlo_bot(BotList<Battlesnake>& bots);
void add_expert_bot(BotList<Battlesnake>& bots);

// Weakest first.
inline void add_bots(BotList<Battlesnake>& bots) {
  add_random_bot(bots);
  add_greedy_bot(bots);
  add_territory_bot(bots);
  add_monte_carlo_bot(bots);
  add_expert_bot(bots);
}

// The rules, their page of the manual and these bots: all of the game that needs only runtime/.
Game headless_game();

}  // namespace agon::battlesnake
