/* A bot for @GAME@ that always takes the first action that it may.
 *
 * `agon rules @GAME@` describes the view and the actions. */
#include "values.h"

static agon_action play(void* brain, const agon_seat* seat, int32_t tick) {
  if (tick == 0) host->log(seat, host->json(host->plain_view(seat)));
  if (host->legal_count(seat) > 0) return host->legal(seat, 0);
  return 0; /* the default action; host->action makes any other from its JSON */
}

AGON_PLUGIN(given) {
  host = given;
  host->add_bot(&(agon_bot){.name = "mine", .game = "@GAME@", .play = play});
}
