#pragma once

#include <vector>

#include "tournament/store/run_reader.h"

namespace agon {

struct FaultTally {
  std::int64_t count = 0;
  std::int64_t first_match = 0;
  std::string first_detail;
};

struct Standing {
  int bot = 0;
  std::int64_t matches = 0;
  std::int64_t wins = 0;   // first place alone
  std::int64_t draws = 0;  // first place shared
  std::int64_t losses = 0;
  std::array<FaultTally, names_of(FaultKind{}).size()> faults;
  std::int64_t missed_moves = 0;
};

struct Standings {
  std::int64_t matches = 0;
  std::int64_t ticks = 0;
  std::uint64_t digest = 0;
  std::vector<Standing> rows;  // best first
};

Standings compute_standings(RunReader& run);

}  // namespace agon
