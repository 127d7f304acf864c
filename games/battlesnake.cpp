#include "bots/builtin/battlesnake/bots.h"
#include "games/games.h"
#include "replay/scenes/scenes.h"
#include "runtime/make_game.h"

namespace agon {

Game battlesnake_game() {
  constexpr std::string_view rules_text =
#include "docs/games/battlesnake.md.inc"
      ;
  Game game = make_game<Battlesnake>(rules_text, battlesnake::add_bots);
  game.build_scene = battlesnake_scene;
  return game;
}

}  // namespace agon
