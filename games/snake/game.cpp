#include "bots/starters/starters.h"
#include "games/games.h"
#include "games/snake/bots/modules.h"
#include "games/snake/parts.h"

namespace agon {

Game snake_game() {
  static constexpr StarterFile starters[] = {
#include "games/snake/starters.inc"
  };
  Game game = snake::headless_game();
  game.build_scene = snake_scene;
  game.extensions.add(snake_hooks());
  game.extensions.add(Starters{starters});
  return game;
}

}  // namespace agon
