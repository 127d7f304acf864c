#include "bots/builtin/trek/bots.h"
#include "games/games.h"
#include "replay/scenes/scenes.h"
#include "runtime/make_game.h"

namespace agon {

Game trek_game() {
  Game game = make_game<Trek>(
#include "docs/games/trek.md.inc"
      , trek::add_bots);
  game.build_scene = trek_scene;
  return game;
}

}  // namespace agon
