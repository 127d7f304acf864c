#pragma once

#include "replay/position.h"
#include "replay/verify.h"
#include "runtime/files.h"

namespace agon {

// A game that another engine played, as far as it follows agon's rules.
struct OfficialReplay {
  Replay replay;
  std::optional<Mismatch> broken_rule;
};

// The extension of a game that has an official engine, whose files agon then reads and writes. The
// readers throw bad input. They may look beside `path` for the rest of a download.
struct OfficialFiles {
  // What that engine would have logged for this match.
  std::string (*write_log)(const Replay& replay);
  // The position in such a file: its first, unless `turn` is given.
  Position (*read_position)(std::string_view text, std::optional<int> turn, const Path& path);
  OfficialReplay (*read_replay)(const Game& game, std::string_view text, const Path& path);
};

}  // namespace agon
