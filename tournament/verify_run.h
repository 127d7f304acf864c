#pragma once

#include <vector>

#include "replay/verify.h"
#include "runtime/files.h"

namespace agon {

struct MatchMismatch : Mismatch {
  std::int64_t match = 0;
};

struct RunVerdict {
  static constexpr std::size_t example_limit = 20;

  std::int64_t matches = 0;
  std::int64_t failed = 0;
  std::vector<MatchMismatch> examples;  // the first failures
};

// Plays back every stored match, and checks that it is the one that the schedule asks for.
RunVerdict verify_run(const Path& path, Games games, int jobs);

}  // namespace agon
