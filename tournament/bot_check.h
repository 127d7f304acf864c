#pragma once

#include <string>
#include <vector>

#include "tournament/definition.h"

namespace agon {

struct Finding {
  // "start", a fault's name, "missed-moves", "slow", "not-repeatable", "remembers" or
  // "not-parallel".
  std::string kind;
  std::string detail;
  std::string log;  // of the match in which it was found
};

struct BotCheck {
  std::vector<Finding> problems;
  std::int64_t moves = 0;
  double mean_ms = 0;  // wall time
  double slowest_ms = 0;
};

// Plays a few short matches of the definition's first bot against the others, and says what is
// wrong with it. Throws an Error if its program or server is not there at all.
BotCheck check_bot(const Definition& definition);

}  // namespace agon
