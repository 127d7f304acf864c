#include "bots/builtin/burger/bots.h"
#include "games/games.h"
#include "replay/scenes/scenes.h"
#include "runtime/make_game.h"

namespace agon {

Game burger_game() {
  constexpr std::string_view rules_text =
#include "docs/games/burger.md.inc"
      ;
  Game game = make_game<burger::Burger>(rules_text, burger::add_bots);
  game.build_scene = burger_scene;
  return game;
}

}  // namespace agon
