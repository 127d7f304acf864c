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

  // From now on, `bot` plays in the place of the definition's bot of this index.
  virtual void replace_bot(int index, const Entrant& bot) = 0;
};

// Made in the runner, and called in each worker with the count of workers.
using PlayerMaker = std::function<std::unique_ptr<MatchPlayer>(int jobs)>;

// Its players follow the rules of the definition's game, with bots that were opened in `context`,
// or else leave the match to the definition's referee.
PlayerMaker player_maker(const Workload& workload, BotContext& context,
                         std::span<std::unique_ptr<Bot>> bots);

}  // namespace agon
