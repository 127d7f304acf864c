#pragma once

#include <array>
#include <optional>

#include "bots/context.h"
#include "bots/time_budget.h"
#include "os/fork.h"
#include "os/shared_memory.h"
#include "os/waiting.h"
#include "runtime/error.h"

namespace agon {

// A forked process in which bots play, and the watch that its parent keeps on it.
//
// A plugin is called directly, so one that crashes or hangs takes the process with it. Reading a
// clock around each call would cost more than a quick move. So the process only marks each call in
// shared memory, and the parent looks every few milliseconds. A call that it sees twice is charged
// the time between the looks, and once that is over the seat's budget the process is killed.
// Programs and servers need none of this, since they are timed while they are waited for.
class BotHost {
 public:
  static constexpr auto look_interval = std::chrono::milliseconds(5);

  // `work` runs in the fork, with the bots of `context`. The rest is as for a Fork.
  BotHost(BotContext& context, const std::function<void(int report)>& work, int input = 0);

  Fork& process() { return process_; }

  // To be called about every `look_interval`, if any bot is a plugin.
  void look();

  // Waits for the process to end. Returns the call that it ended in, if any.
  std::optional<FatalCall> fatal_call();

 private:
  struct SharedMark : CallMark, SharedWithForks<SharedMark> {};

  [[nodiscard]] bool still_in_call() const;
  void begin_next_call();
  void tell_bank();
  Duration time_since_last_look();

  BotLimits limits_;
  std::unique_ptr<SharedMark> mark_ = std::make_unique<SharedMark>();
  Fork process_;
  std::array<TimeBudget, seat_limit> budgets_;
  PluginCall call_;  // this and `starts_` as last seen
  std::int64_t starts_ = -1;
  Duration charged_{};  // to that call
  Duration cpu_at_look_{};
  Clock::time_point looked_at_;
  std::optional<Fault> timeout_;  // why the process was killed
};

// Runs `work` in a BotHost, and returns its text or throws its Error. If a plugin ends the process,
// `blame` makes the Error.
std::string run_in_host(BotContext& context, const std::function<std::string()>& work,
                        const std::function<Error(const FatalCall&)>& blame);

}  // namespace agon
