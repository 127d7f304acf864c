#include "bots/builtin/snake/modules.h"

namespace agon::snake {

void add_bots(BotList<Snake>& bots) {
  // The ladder comes first, weakest to strongest.
  add_random(bots);
}

}  // namespace agon::snake
