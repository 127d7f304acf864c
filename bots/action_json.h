#pragma once

#include <string_view>

#include "runtime/bot.h"
#include "runtime/type.h"

namespace simdjson::dom {
class element;
}

// Reads the action that a program or a plugin gives on every move. Both throw bad input unless it
// is one of the game's.
namespace agon {

ActionBits read_action(const Type& type, const simdjson::dom::element& json);
ActionBits parse_action(const Type& type, std::string_view text);

}  // namespace agon
