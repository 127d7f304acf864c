#pragma once

#include <optional>
#include <string_view>

#include "replay/replay.h"
#include "runtime/files.h"

namespace agon {

// What users write for a replay: a file or RUN.db:MATCH. A run alone has no match.
struct ReplaySource {
  Path path;
  bool is_run = false;
  std::optional<std::int64_t> match;
};

ReplaySource parse_replay_source(std::string_view text);

// Throws bad input if the replay is missing, incomplete or damaged.
Replay load_replay(std::string_view source, Games games);

}  // namespace agon
