#pragma once

#include "replay/position.h"

namespace agon {

// The extension of a game that has an official engine, whose files agon then reads and writes.
struct OfficialFiles {
  // What that engine would have logged for this match.
  std::string (*write_log)(const Replay& replay);
  // The position in such a file: its first, unless `turn` is given. Throws bad input.
  Position (*read_position)(std::string_view text, std::optional<int> turn);
};

}  // namespace agon
