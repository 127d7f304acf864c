#include "games/burger/bots/bots.h"
#include "games/burger/observations.h"
#include "runtime/make_game.h"

namespace agon::burger {

Game headless_game() {
  constexpr std::string_view rules_text =
#include "docs/games/burger.md.inc"
      ;
  Game game = make_game<Burger>(rules_text, add_bots);
  add_learning(game);
  return game;
}

}  // namespace agon::burger
