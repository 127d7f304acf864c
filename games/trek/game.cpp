#include "bots/starters/starters.h"
#include "games/games.h"
#include "games/trek/bots/bots.h"
#include "games/trek/parts.h"

namespace agon {

Game trek_game() {
  static constexpr StarterFile starters[] = {
#include "games/trek/starters.inc"
  };
  Game game = trek::headless_game();
  game.build_scene = trek_scene;
  game.extensions.add(trek_hooks());
  game.extensions.add(Starters{starters});
  for (const CommandEntry& command :
       {join_command, master_command, scores_command, stop_command, clean_command})
    game.extensions.add(command);
  return game;
}

}  // namespace agon
