#pragma once

#include "games/trek/console/client_state.h"
#include "games/trek/console/drawing.h"

namespace agon::shared_trek {

// The space around the player's ship, out to `range` at least. `course` is the ordered heading.
void draw_local_view(Screen& screen, Rectangle area, const ClientState& now, int range, int course);

// The whole world.
void draw_map(Screen& screen, Rectangle area, const ClientState& now);

}  // namespace agon::shared_trek
