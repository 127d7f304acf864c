#include "bots/starters/starters.h"
#include "games/burger/bots/bots.h"
#include "games/burger/parts.h"
#include "games/games.h"

namespace agon {

Game burger_game() {
  static constexpr StarterFile starters[] = {
#include "games/burger/starters.inc"
  };
  Game game = burger::headless_game();
  game.build_scene = burger_scene;
  game.extensions.add(burger_hooks());
  game.extensions.add(Starters{starters});
  return game;
}

}  // namespace agon
