#include "games/trek/bots/bots.h"
#include "games/trek/observations.h"
#include "runtime/make_game.h"

namespace agon::trek {

Game headless_game() {
  constexpr std::string_view rules_text =
#include "docs/games/trek.md.inc"
      ;
  Game game = make_game<Trek>(rules_text, add_bots);
  add_learning(game);
  return game;
}

}  // namespace agon::trek
