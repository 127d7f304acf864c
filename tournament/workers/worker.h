#pragma once

#include <atomic>

#include "bots/plugin/call_mark.h"
#include "tournament/workers/pool.h"

// What runs inside a worker process.
namespace agon {

// A worker's place in the work, in memory that it shares with the runner. A worker that replaces a
// dead one finds here what is left to play.
struct alignas(128) WorkerSlot {
  CallMark call;
  std::atomic<std::int64_t> playing = 0;
  std::atomic<std::int64_t> unreported =
      0;  // positions from here to `claimed_end` are this worker's
  std::atomic<std::int64_t> claimed_end = 0;
};

// A plugin call that cost a worker. When the match is played again, the seat forfeits there.
struct FatalCall {
  std::int64_t position = 0;
  PluginCall call;
  Fault fault;
};

struct WorkerOrders {
  const Workload& workload;
  std::span<const std::unique_ptr<Bot>> bots;
  std::atomic<std::int64_t>& unclaimed;  // the first position that no worker has taken
  WorkerSlot& slot;
  std::span<const FatalCall> fatal_calls;
};

// Claims positions and plays them until none is left, sending frames to `report`.
void run_worker(const WorkerOrders& orders, int report);

}  // namespace agon
