#include "bots/builtin/snake/modules.h"
#include "games/games.h"
#include "replay/scenes/scenes.h"
#include "runtime/make_game.h"

namespace agon {

Game snake_game() {
  Game game = make_game<Snake>(
#include "docs/games/snake.md.inc"
      , snake::add_bots);
  game.build_scene = snake_scene;
  return game;
}

}  // namespace agon
