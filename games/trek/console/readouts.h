#pragma once

#include "games/trek/console/drawing.h"
#include "games/trek/console/situation.h"

namespace agon::galaxy {

// The state of the player's ship, which must be alive, and the nearest planet and enemy.
void draw_readouts(Screen& screen, Rectangle area, const Situation& now,
                   const trek::Action& orders);

}  // namespace agon::galaxy
