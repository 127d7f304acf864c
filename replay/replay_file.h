#pragma once

#include <optional>

#include "replay/agr.h"
#include "replay/verify.h"

namespace agon {

// A .agr file, a position, or a game that an official engine played.
struct ReplayFile : AgrContents {
  std::optional<Mismatch> broken_rule;  // the replay then ends just before it

  // Throws bad input unless the replay is all that the file recorded.
  void require_sound() const;
};

// Throws bad input if the file is missing, incomplete or no replay.
ReplayFile read_replay_file(const Path& path, Games games);

}  // namespace agon
