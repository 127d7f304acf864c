#pragma once

#include <atomic>
#include <map>

#include "tournament/workers/match_player.h"

// What runs inside a worker process.
namespace agon {

// A worker's place in the work, in memory that it shares with the runner. A worker that replaces a
// dead one finds here what is left to play.
struct alignas(128) WorkerSlot {
  std::atomic<std::int64_t> playing = 0;
  // The positions from the first up to the second are this worker's.
  std::atomic<std::int64_t> unreported = 0;
  std::atomic<std::int64_t> claimed_end = 0;
};

// The calls that cost a worker, by the position of their match.
using FatalCalls = std::map<std::int64_t, std::vector<FatalCall>>;

struct WorkerOrders {
  const Workload& workload;
  BotContext& context;
  const PlayerMaker& make_player;
  int jobs;
  std::atomic<std::int64_t>& unclaimed;  // the first position that no worker has taken
  WorkerSlot& slot;
  const FatalCalls& fatal_calls;
};

// Claims positions and plays them until none is left, sending frames to `report`.
void run_worker(const WorkerOrders& orders, int report);

}  // namespace agon
