#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/match.h"
#include "tournament/referees/data.h"

namespace agon::referees {

// Thrown when a referee gave no result that can be trusted. The match is then played again.
struct RefereeFailure {
  std::string what;    // such as "exited with status 1"
  std::string output;  // the end of what it printed, which may say why
  bool hung = false;
};

// How sure it is that a bot, and not a busy machine, is to blame for a fault.
enum class Blame {
  bot,
  clock,    // it was late by the wall clock
  unknown,  // the referee does not say how it failed
};

struct SeatResult {
  long double score = 0;
  std::optional<long double> rank;  // if the referee gives one; lower is better
  std::optional<Fault> fault;
  Blame blame = Blame::bot;
  int fault_tick = 0;
  BotNotes notes;
  Data data;
};

// All that is known of a match that a referee finished.
struct RefereeResult {
  std::vector<SeatResult> seats;
  Data data;
  std::optional<long double> echoed_seed;
  int ticks = 0;
  std::uint64_t moves = 0;  // a checksum of them, where they are known
  std::uint64_t hash = 0;   // of the transcript, where there is one
  std::string log;
  // It came as a line of scores, in which only convention tells a failure from a loss.
  bool has_bare_scores = false;
};

// Reads a result in any of the forms of docs/referees.md. Throws a RefereeFailure if there is none.
RefereeResult read_result(std::string_view output, std::string_view errors, int seats);

// Takes a score of -1 for a fault, unless a lower score shows that it is an ordinary one.
void blame_minus_one(RefereeResult& result);

// Ranks the seats as the referee did, except that a seat with a fault is below all that have none,
// and below those that failed later.
Placings placings_of(const RefereeResult& result, bool lower_is_better);

}  // namespace agon::referees
