#include "games/snake/bots/modules.h"
#include "games/snake/observations.h"
#include "runtime/make_game.h"

namespace agon::snake {

Game headless_game() {
  constexpr std::string_view rules_text =
#include "docs/games/snake.md.inc"
      ;
  Game game = make_game<Snake>(rules_text, add_bots);
  add_learning(game);
  return game;
}

}  // namespace agon::snake
