#pragma once

#include "bots/ask.h"
#include "runtime/json.h"

namespace agon {

Json answer_json(const Answer& answer, const Game& game, int seat);

// Such as `chose "up"`, or the fault. It is not yet safe for a terminal.
std::string answer_text(const Answer& answer, const Game& game);

}  // namespace agon
