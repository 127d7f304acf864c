#pragma once

#include <string_view>

#include "replay/position.h"

namespace agon {

// From F.agr:TICK or RUN.db:MATCH:TICK, and in a game with an official engine also from F.json or
// F.jsonl:TURN. Without that last number it is the first state. Throws bad input.
Position load_position(std::string_view source, const Game& game, Games games);

}  // namespace agon
