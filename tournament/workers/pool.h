#pragma once

#include <functional>
#include <optional>

#include "tournament/record.h"

namespace agon {

class HeldFiles;

// Matches for workers to play. Of the definition only the game, the bots and the limits are used.
struct Workload {
  const Definition& definition;
  std::int64_t size = 0;
  // The match at each position from 0 to size - 1, or none if it is to be skipped.
  std::function<std::optional<Fixture>(std::int64_t position)> fixture_at;
  std::optional<Value> start;  // a snapshot that every match plays on from
  std::optional<int> jobs;     // as many as the cores have room for, if unset
  // May put bots of its own around the definition's, before any worker starts.
  std::function<void(std::vector<std::unique_ptr<Bot>>&)> wrap_bots;
  // Holds the bots, if it is set: no match is reported that a changed file may have touched.
  HeldFiles* files = nullptr;
  bool keeps_times = false;  // see Seating
};

class MatchListener {
 public:
  virtual ~MatchListener() = default;

  // Matches arrive in any order. Returning false stops the work.
  virtual bool on_match(const MatchRecord& record) = 0;
  // Called at least ten times a second.
  virtual void on_pulse() {}
};

// Plays the matches in forked workers. Returns once all are played, the
// listener has had enough, or interrupted() is true. Throws an Error if the work cannot go on.
void play_matches(const Workload& workload, MatchListener& listener);

// Throws an Error that names the first bot that cannot play at all.
void try_out_bots(const Definition& definition, HeldFiles* files = nullptr);

// One match, played in a worker like any other. Given only a seed, the bots sit in order.
// The move times of every bot that is not built in are kept.
MatchRecord play_one_match(const Definition& definition, const Fixture& fixture,
                           std::optional<Value> start = {});
MatchRecord play_one_match(const Definition& definition, Seed seed,
                           std::optional<Value> start = {});

}  // namespace agon
