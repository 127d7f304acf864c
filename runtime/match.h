#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/game.h"

namespace agon {

struct Placing {
  int rank = 1;  // 1 is best; seats that tie share a rank
  std::int64_t score = 0;

  bool operator==(const Placing&) const = default;
};
using Placings = FixedVector<Placing, seat_limit>;

// Null if the seat has none.
const Forfeit* forfeit_of(std::span<const Forfeit> forfeits, int seat);

// Ranks the seats as the game does, except that a seat that forfeited is below all that did not,
// and below those that forfeited later.
void place_seats(const Simulation& simulation, std::span<const Forfeit> forfeits,
                 Placings& placings);

struct SeatNotes : BotNotes {
  int seat = 0;
};

struct PlayedMatch {
  int ticks = 0;
  Tape actions;  // valid until the simulation plays again
  Placings placings;
  std::vector<Forfeit> forfeits;  // by tick, then seat
  std::vector<SeatNotes> notes;   // only for seats that left any
};

struct MatchOptions {
  std::uint64_t id = 0;        // see Seating::match_id
  std::optional<Value> start;  // a snapshot to play on from
  PhaseProbe* probe = nullptr;
  std::span<const std::string_view> names;  // these two are passed on in Seating
  bool only_job = false;
  Tape opening;  // actions that are taken before the bots start, and are no ticks of the match
  bool keeps_times = false;  // see Seating
};

// Puts the simulation in state 0 of a match: it is reset, then given `start`, then the opening.
void begin_match(Simulation& simulation, Seed seed, std::optional<Value> start, Tape opening);

// Plays one match with a bot in each seat, and leaves the simulation in its final state. `played`
// is overwritten, so a caller that reuses it allocates nothing.
void play_match(Simulation& simulation, std::span<Bot* const> bots, Seed seed, PlayedMatch& played,
                const MatchOptions& options = {});

}  // namespace agon
