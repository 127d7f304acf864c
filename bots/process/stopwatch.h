#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "os/process.h"
#include "os/usage.h"

namespace agon {

// Times a program's moves for its author to see. Its limits are the Meter's job, whose samples are
// too far apart for this.
//
// The time from question to reply would include other bots' thinking: they share the program's
// core, and a built-in bot keeps the runner from seeing the reply. So a move takes the CPU time
// that it used or, if that is more, the time for which it was awaited and not queued for a core.
class Stopwatch {
 public:
  void start(Clock::time_point now) {
    asked_at_ = now;
    awaited_at_.reset();
  }

  // The runner has nothing else to do but wait.
  void await(Clock::time_point now) { awaited_at_ = awaited_at_.value_or(now); }

  Duration stop(Clock::time_point now, const Process& process) {
    const Duration wall = now - asked_at_;
    // A look at /proc would cost more than such a move did.
    if (wall < std::chrono::milliseconds(1)) {
      unseen_ += wall;
      return wall;
    }
    const Usage usage = process.usage();
    const Duration ran = usage.cpu - std::exchange(cpu_, usage.cpu);
    const Duration queued =
        usage.queued - std::exchange(queued_, usage.queued) - std::exchange(unseen_, {});
    const Duration awaited = now - awaited_at_.value_or(now) - std::max(queued, Duration{});
    return std::clamp(std::max(ran, awaited), Duration{}, wall);
  }

 private:
  Clock::time_point asked_at_;
  std::optional<Clock::time_point> awaited_at_;
  Duration cpu_{};  // these two as of the last look
  Duration queued_{};
  Duration unseen_{};  // taken by quick moves since then
};

}  // namespace agon
