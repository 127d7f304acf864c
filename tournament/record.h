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
  // Empty where they are not known: in a referee's game, and see RunReader::work_out_causes.
  Fates fates;
  std::vector<Forfeit> forfeits;
  std::vector<SeatNotes> notes;
  std::string packed_actions;
  // Only a referee's match has these: its referees::Account as JSON, and its log, compressed.
  std::string account;
  std::string referee_log;

  // Null if the seat did not forfeit.
  [[nodiscard]] const Forfeit* forfeit_of(int seat) const;
};

// A seat's score with any fraction, which its placing lacks.
double exact_score(const MatchRecord& record, int seat);
std::string score_text(const MatchRecord& record, int seat);

// The word for how a seat went out, or nothing if it never did. It is "forfeit" after any fault. A
// referee names it as `cause` in the seat's data, and it may then be any text.
std::string cause_of(const Game& game, const MatchRecord& record, int seat);
// Whether it went out with no action left that would have saved it.
bool was_trapped(const MatchRecord& record, int seat);

// The values that a seat played with, if its bot is being tuned.
std::optional<Values> values_at(const Definition& definition, const Fixture& fixture, int seat);
// The spec that played in a seat, with any such values.
std::string spec_at(const Definition& definition, const Fixture& fixture, int seat);

// The score of a solo match, turned so that more is always better.
double solo_merit(const Definition& definition, const MatchRecord& record);

// Overwrites `replay`, reusing its memory. Throws bad input if the record is damaged. A game
// without states gives a replay without actions, which cannot be played back.
void unpack_replay(const Definition& definition, const MatchRecord& record, Replay& replay);

// The same for matches with the same moves and result, whoever played them and on whichever seed.
std::uint64_t game_hash(const MatchRecord& record);

// Adds a match to the digest of those before it. Logs and the wording of faults play no part.
std::uint64_t add_to_digest(std::uint64_t digest, const MatchRecord& record);

}  // namespace agon
