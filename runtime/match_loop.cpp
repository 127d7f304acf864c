#include "runtime/match_loop.h"

#include <fmt/ranges.h>

#include "runtime/actions.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"

namespace agon {

void refuse_illegal(const Type& type, ActionBits action, const LegalActions& legal) {
  constexpr int most_shown = 12;
  if (legal.size() == 0) {
    throw bad_input(
        "the game's `legal` gave an acting seat no action. Give it a pass, or leave the seat out "
        "of `acting`.");
  }
  std::vector<std::string> shown;
  for (int index = 0; index < std::min(legal.size(), most_shown); ++index)
    shown.push_back(json_text(action_value(type, legal.at(index))));
  throw Fault{FaultKind::bad_reply,
              fmt::format("chose {}, which is not legal here. The legal actions were {}{}",
                          json_text(action_value(type, action)), fmt::join(shown, ", "),
                          legal.size() > most_shown ? " and more." : ".")};
}

}  // namespace agon
