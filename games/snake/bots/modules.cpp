#include "games/snake/bots/modules.h"

namespace agon::snake {

void add_bots(BotList<Snake>& bots) {
  // The ladder comes first, weakest to strongest.
  add_random(bots);
  add_greedy(bots);
  add_forager(bots);
  add_planner(bots);
  add_weighted(bots);
  add_template(bots);
}

}  // namespace agon::snake
