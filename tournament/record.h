#pragma once

#include <string>
#include <vector>

#include "replay/replay.h"
#include "tournament/schedule.h"

namespace agon {

// One finished match of a run.
struct MatchRecord : Fixture {
  int ticks = 0;
  std::uint64_t hash = 0;
  Placings placings;
  std::vector<Forfeit> forfeits;
  std::vector<SeatNotes> notes;
  std::string packed_actions;

  // Null if the seat did not forfeit.
  [[nodiscard]] const Forfeit* forfeit_of(int seat) const;
};

// Overwrites `replay`, reusing its memory. Throws bad input if the record is damaged.
void unpack_replay(const Definition& definition, const MatchRecord& record, Replay& replay);

// The same for matches with the same moves and result, whoever played them and on whichever seed.
std::uint64_t game_hash(const MatchRecord& record);

// Adds a match to the digest of those before it. Logs and the wording of faults play no part.
std::uint64_t add_to_digest(std::uint64_t digest, const MatchRecord& record);

}  // namespace agon
