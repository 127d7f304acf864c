#pragma once

#include <array>
#include <atomic>

#include "bots/entrant.h"
#include "bots/process/turn_writer.h"

namespace agon {

class RunningBot;

struct alignas(8) PluginCall {
  static constexpr std::int32_t nobody = -1;
  static constexpr std::int32_t starting = -1;

  std::int32_t seat = nobody;
  std::int32_t tick = starting;

  bool operator==(const PluginCall&) const = default;
};

// What a seat has left in its bank. It holds only for the match that had this count of starts.
struct alignas(8) PluginBank {
  std::int32_t starts = -1;
  std::int32_t ms = 0;
};

// The call into a plugin that is running. A BotHost keeps this in shared memory, so that it knows
// whom to blame when its process dies or hangs.
struct CallMark {
  std::atomic<PluginCall> call;
  std::atomic<std::int64_t> starts = 0;  // tells a call from the same one in the match before
  std::array<std::atomic<PluginBank>, seat_limit> banks;  // the BotHost writes these
};
static_assert(std::atomic<PluginCall>::is_always_lock_free);

// A call that ended the process that made it.
struct FatalCall {
  PluginCall call;
  Fault fault;
};

// What the bots of one process share. It outlives them. A runner opens its bots in one context,
// and each process that it forks goes on with its own copy of both.
class BotContext {
 public:
  BotContext(const Game& played, const BotLimits& held_to) : game(played), limits(held_to) {}
  BotContext(const BotContext&) = delete;

  [[nodiscard]] int bank_to_tell(int left_ms) const { return late_moves_count ? left_ms : 0; }

  const Game& game;
  const BotLimits limits;
  // Where a late move is thrown away, the bank only spares a bot its restart. It is told of none.
  bool late_moves_count = true;
  CallMark* call_mark = &unwatched_;
  // In a match that is played again after such a call, the seat forfeits instead of making it.
  std::vector<FatalCall> fatal_calls;
  // Of the plugin in each seat. The thread that logs their use of files reads these.
  std::array<std::atomic<FileWatch*>, seat_limit> seat_watches{};
  // One loop serves all programs, so that while one is awaited the others are read and timed too.
  std::vector<RunningBot*> running_bots;
  TurnWriter turn_writer;

 private:
  CallMark unwatched_;
};

}  // namespace agon
