#pragma once

#include "games/trek/console/drawing.h"
#include "games/trek/console/situation.h"

namespace agon::galaxy {

// The leaders that fit, and always the player.
void draw_leaders(Screen& screen, Rectangle area, const Situation& now);

// Everyone, with kills, deaths and planets, in two columns if need be.
void draw_all_players(Screen& screen, Rectangle area, const Situation& now);

}  // namespace agon::galaxy
