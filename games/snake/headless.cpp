#include "games/snake/bots/modules.h"
#include "runtime/make_game.h"

namespace agon::snake {

Game headless_game() {
  constexpr std::string_view rules_text =
#include "docs/games/snake.md.inc"
      ;
  return make_game<Snake>(rules_text, add_bots);
}

}  // namespace agon::snake
