#pragma once

#include "games/trek/console/client_state.h"
#include "games/trek/console/drawing.h"

namespace agon::shared_trek {

// The state of the player's ship, which must be alive, and the nearest planet and enemy.
void draw_readouts(Screen& screen, Rectangle area, const ClientState& now,
                   const trek::Action& orders);

}  // namespace agon::shared_trek
