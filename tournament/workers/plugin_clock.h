#pragma once

#include <sys/types.h>

#include <chrono>

#include "tournament/workers/worker.h"

namespace agon {

// Times a worker's calls into plugins from outside, by sampling, so that quick calls pay nothing.
class PluginClock {
 public:
  static constexpr auto sample_time = std::chrono::milliseconds(5);

  PluginClock(pid_t worker, const WorkerSlot& slot, const BotLimits& limits)
      : worker_(worker), slot_(slot), limits_(limits) {}

  // Returns the fault of a call that is over its limit, and then leaves the worker stopped in it.
  std::optional<Fault> sample();

 private:
  using Milliseconds = std::chrono::duration<double, std::milli>;

  [[nodiscard]] bool still_in_call() const;
  void begin_next_call();
  Milliseconds charge_since_last_sample();

  pid_t worker_;
  const WorkerSlot& slot_;
  const BotLimits& limits_;
  std::int64_t position_ = -1;
  PluginCall call_;
  Milliseconds charged_{};
  std::array<Milliseconds, seat_limit> drawn_from_bank_{};
  Milliseconds cpu_at_sample_{};
  std::chrono::steady_clock::time_point sampled_;
};

}  // namespace agon
