#pragma once

#include "games/trek/console/client_state.h"
#include "games/trek/console/drawing.h"
#include "replay/viewer/pane.h"

namespace agon::shared_trek {

// Shield, hull and fuel.
std::vector<viewer::Gauge> supplies_of(const trek::Ship& ship);

// The state of the player's ship, which must be alive, and the nearest planet and enemy.
void draw_readouts(Screen& screen, Rectangle area, const ClientState& now,
                   const trek::Action& orders);

}  // namespace agon::shared_trek
