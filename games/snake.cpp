#include "bots/builtin/snake/modules.h"
#include "games/games.h"
#include "runtime/make_game.h"

namespace agon {

Game snake_game() {
  return make_game<Snake>(
#include "docs/games/snake.md.inc"
      , snake::add_bots);
}

}  // namespace agon
