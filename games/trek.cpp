#include "bots/builtin/trek/bots.h"
#include "games/games.h"
#include "runtime/make_game.h"

namespace agon {

Game trek_game() {
  return make_game<Trek>(
#include "docs/games/trek.md.inc"
      , trek::add_bots);
}

}  // namespace agon
