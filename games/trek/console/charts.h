#pragma once

#include "games/trek/console/drawing.h"
#include "games/trek/console/situation.h"

namespace agon::galaxy {

// The space around the player's ship, out to `range` at least. `course` is the ordered heading.
void draw_local_view(Screen& screen, Rectangle area, const Situation& now, int range, int course);

// The whole world.
void draw_map(Screen& screen, Rectangle area, const Situation& now);

}  // namespace agon::galaxy
