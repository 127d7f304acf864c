#include "bots/builtin/burger/bots.h"
#include "games/games.h"
#include "runtime/make_game.h"

namespace agon {

Game burger_game() {
  constexpr std::string_view rules_text =
#include "docs/games/burger.md.inc"
      ;
  return make_game<burger::Burger>(rules_text, burger::add_bots);
}

}  // namespace agon
