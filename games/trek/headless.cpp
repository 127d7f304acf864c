#include "games/trek/bots/bots.h"
#include "runtime/make_game.h"

namespace agon::trek {

Game headless_game() {
  constexpr std::string_view rules_text =
#include "docs/games/trek.md.inc"
      ;
  return make_game<Trek>(rules_text, add_bots);
}

}  // namespace agon::trek
