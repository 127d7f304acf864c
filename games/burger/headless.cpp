#include "games/burger/bots/bots.h"
#include "runtime/make_game.h"

namespace agon::burger {

Game headless_game() {
  constexpr std::string_view rules_text =
#include "docs/games/burger.md.inc"
      ;
  return make_game<Burger>(rules_text, add_bots);
}

}  // namespace agon::burger
