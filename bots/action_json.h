#pragma once

#include <string_view>

#include "bots/process/log.h"
#include "runtime/bot.h"
#include "runtime/type.h"

namespace simdjson::dom {
class element;
class object;
class parser;
}  // namespace simdjson::dom

// Reads the JSON that a bot sends on every move.
namespace agon {

// Whether the text is one JSON object, which then lives until the parser's next use. Whatever the
// grammar allows is taken, since the move must count whatever a bot puts in its other keys.
bool parse_reply(simdjson::dom::parser& parser, std::string_view text,
                 simdjson::dom::object& object);

// The numbers that a reply has beside its action, as many as a log keeps.
std::vector<Figure> figures_in(const simdjson::dom::object& reply);

// Both throw bad input unless the action is one of the game's.
ActionBits read_action(const Type& type, const simdjson::dom::element& json);
ActionBits parse_action(const Type& type, std::string_view text);

}  // namespace agon
