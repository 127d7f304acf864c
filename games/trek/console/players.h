#pragma once

#include "games/trek/console/client_state.h"
#include "games/trek/console/drawing.h"

namespace agon::shared_trek {

// The leaders that fit, and always the player.
void draw_leaders(Screen& screen, Rectangle area, const ClientState& now);

// Everyone, with kills, deaths and planets, in two columns if need be.
void draw_all_players(Screen& screen, Rectangle area, const ClientState& now);

}  // namespace agon::shared_trek
