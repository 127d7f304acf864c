#pragma once

#include "games/battlesnake/saved_json.h"
#include "sim/battlesnake/config.h"

namespace agon::battlesnake {

// From the `game` of a request, or a hosted game, and the object that has the width and the height.
// Throws bad input for anything in them that would change play and that agon cannot follow.
Settings read_settings(const std::optional<Node>& game, const Node& board);

}  // namespace agon::battlesnake
