#pragma once

#include "os/usage.h"

namespace agon {

// Works out the time that a bot is charged from occasional samples of its usage: all of its CPU
// time, and the sleep that the runner saw. A bot that is ready to run, or that has replied while
// the runner is busy, is never seen asleep, so no load on the machine is ever charged to it.
class Meter {
 public:
  explicit Meter(Clock::time_point now) : sample_begun_(now), sampled_at_(now), asked_at_(now) {}

  // A question was sent.
  void start(Clock::time_point now) {
    asked_at_ = now;
    waited_ = {};
  }

  // Of the time since the last sample, at most `most_sleep` is charged as sleep.
  void sample(const Usage& usage, Duration most_sleep);

  // Time that the runner spent on the bot's behalf.
  void charge(Duration time) { other_ += time; }

  // Since the last reply, so thinking in the background counts toward the next move.
  [[nodiscard]] Duration used() const { return std::max(cpu_ - cpu_paid_, Duration{}) + other_; }

  // Wall time since the question, less any long stretch in which the runner itself was stopped.
  [[nodiscard]] Duration waited() const { return waited_; }

  // A reply came, and what was used has been paid for.
  void settle(Clock::time_point now);

  [[nodiscard]] Clock::time_point sampled_at() const { return sampled_at_; }
  [[nodiscard]] bool unsampled() const { return thread_id_sum_ == 0; }

 private:
  Clock::time_point sample_begun_;
  Clock::time_point sampled_at_;
  Clock::time_point asked_at_;
  Duration cpu_{};
  Duration cpu_paid_{};
  Duration last_fall_{};
  Duration queued_{};
  std::int64_t thread_id_sum_ = 0;
  Duration other_{};
  Duration waited_{};
};

}  // namespace agon
