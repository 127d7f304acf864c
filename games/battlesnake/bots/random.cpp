#include "games/battlesnake/bots/random.h"

namespace agon::battlesnake {

void add_random_bot(BotList<Battlesnake>& bots) {
  bots.add<Random>("random", Ladder::on, "any move that hits neither a wall nor a body");
}

}  // namespace agon::battlesnake
