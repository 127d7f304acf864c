#pragma once

#include <memory>

#include "tournament/referees/games.h"
#include "tournament/referees/referee_process.h"
#include "tournament/schedule.h"

namespace agon::referees {

// Has matches played by a referee's program, one at a time.
class Referee {
 public:
  virtual ~Referee() = default;

  // `failures` counts the tries at this match that failed. Throws a RefereeFailure if this one
  // does. Either way, no process of the match is left.
  virtual RefereeResult play(const Fixture& fixture, int failures) = 0;

  // From now on, `bot` plays in the place of the definition's bot of this index.
  virtual void replace_bot(int index, const Entrant& bot) = 0;
};

// One way of talking to a referee: `referee:`, `codingame:` or `relay:`.
struct Protocol {
  Game game;  // its name, seats and settings; it has no rules and no state
  // The words that start the referee, from what follows the colon.
  std::string (*command)(std::string_view text, const Path& folder) = nullptr;
  // Throws an Error if the definition cannot work. Finds out how the referee takes its seed, for
  // which it may start it.
  void (*settle)(Definition& definition) = nullptr;
  // Called in the runner before each run. It throws an Error if no match could be played, and makes
  // what all workers share. May be null.
  void (*prepare)(const Definition& definition) = nullptr;
  // `launch` and `bots` are the definition's referee and bots, with their files watched.
  std::unique_ptr<Referee> (*open)(const Definition& definition, const Launch& launch,
                                   std::span<const Entrant> bots) = nullptr;
  // The cores that a match needs to itself if no bot is to be late by the wall clock.
  int (*cores)(int seats) = nullptr;
  bool starts_bots = true;  // and so agon's limits do not reach them
};

const Protocol& protocol_of(const Definition& definition);
Launch launch_of(const Definition& definition);
Patience patience_of(const Definition& definition);

// How often a match is tried before the referee is given up.
inline constexpr int tries_per_match = 3;

// An error can quote the referee, and may end up in a shared log.
Error without_secrets(const Error& error, const Definition& definition);

Error kept_failing(const RefereeFailure& failure, std::string_view when);

// What `work` returns the first time that it throws no RefereeFailure. It is given the count of
// failures so far.
auto with_retries(std::string_view when, auto work) {
  for (int failures = 0;; ++failures) {
    try {
      return work(failures);
    } catch (const RefereeFailure& failure) {
      if (failures + 1 == tries_per_match) throw kept_failing(failure, when);
    }
  }
}

}  // namespace agon::referees
