#pragma once

#include "replay/replay.h"

namespace agon {

// The extension of a game whose moves can be judged. It adds marks and series to a replay.
struct Reviewer {
  void (*annotate)(Replay& replay);
};

// Throws bad input for a game without a Reviewer.
inline void add_review(Replay& replay) {
  const auto* reviewer = replay.game->extensions.find<Reviewer>();
  if (reviewer == nullptr)
    throw bad_input("{} has no review of its moves. Leave out --review.", replay.game->name);
  reviewer->annotate(replay);
}

}  // namespace agon
