#pragma once

#include "tournament/workers/pool.h"

namespace agon {

// Turns fixtures into records, one at a time, inside a worker.
class MatchPlayer {
 public:
  virtual ~MatchPlayer() = default;

  // Whether a match waits on other processes, and so can stall for seconds.
  [[nodiscard]] virtual bool can_stall() const = 0;

  // Overwrites all of `record` but its fixture. Throws an Error if the run cannot go on.
  virtual void play(MatchRecord& record) = 0;
};

// Plays by the rules of the definition's game, with bots that were opened in `context`.
std::unique_ptr<MatchPlayer> simulating_player(const Workload& workload, BotContext& context,
                                               std::span<const std::unique_ptr<Bot>> bots);

}  // namespace agon
