#pragma once

#include "os/usage.h"

namespace agon {

// How often a bot is sampled while it has this limit for a reply, and while none is due.
Duration sample_interval(int limit_ms);
inline constexpr Duration idle_sample_interval = std::chrono::seconds(1);

// Ends a move that is being charged too little ever to end, as on a hopelessly busy machine.
Duration wall_clock_ceiling(Duration allowance);

// Works out the time that a bot is charged for a move, from occasional samples of its usage.
//
// The charge is all of its CPU time since its last reply, plus the time that it slept while its
// reply was due. Sleep is not measured directly: it is what is left of the time between two samples
// after running and waiting for a core, and counts only if the later sample finds the bot asleep.
// So a bot that is ready to run, or that has replied while the runner is busy, pays nothing for the
// load on the machine. Wherever the samples leave doubt, it goes to the bot.
class Meter {
 public:
  explicit Meter(Clock::time_point now) : sample_begun_(now), sampled_at_(now), asked_at_(now) {}

  void begin_match() { may_excuse_ = true; }

  // A question was sent.
  void start(Clock::time_point now) {
    asked_at_ = now;
    waited_ = {};
  }

  // `due` is when the runner meant to take this sample. Of the time since the last one, at most
  // `most_sleep` is charged as sleep.
  void sample(const Usage& usage, Clock::time_point due, Duration most_sleep);

  // Whether more than `allowance` has been used, once any stall is excused.
  [[nodiscard]] bool exceeds(Duration allowance);

  // When the core itself stalls, in an interrupt or because the host of a virtual machine is busy,
  // Linux adds the time to the CPU clock of whichever thread was running. The runner shares that
  // core, so a stall shows as one large charge in a sample that is late by as much. This takes back
  // the largest such charge of the present move. A bot that keeps the core from the runner looks
  // the same, so it is done once in a match, and for no more than `longest_stall`.
  void excuse_stall();
  static constexpr Duration longest_stall = std::chrono::milliseconds(100);

  // Time that the runner spent on the bot's behalf.
  void charge(Duration time) { other_ += time; }

  // Since the last reply, so thinking in the background counts toward the next move.
  [[nodiscard]] Duration used() const { return std::max(cpu_ - cpu_paid_, Duration{}) + other_; }

  // Wall time since the question, less any long stretch in which the runner itself was stopped.
  [[nodiscard]] Duration waited() const { return waited_; }

  // A reply came, and what was used has been paid for.
  void settle(Clock::time_point now);

  [[nodiscard]] Clock::time_point sampled_at() const { return sampled_at_; }
  [[nodiscard]] bool unsampled() const { return threads_.empty(); }

 private:
  Clock::time_point sample_begun_;
  Clock::time_point sampled_at_;
  Clock::time_point asked_at_;
  Duration cpu_{};        // the bot's total, as of the last sample
  Duration cpu_paid_{};   // how much of that total belongs to earlier moves
  Duration last_fall_{};  // by how much the last sample's total was below `cpu_`
  Duration queued_{};
  std::vector<pid_t> threads_;
  Duration other_{};  // this move's sleep and the runner's work, less an excused stall
  Duration waited_{};
  Duration stall_{};  // this move's largest charge that a stall could explain
  bool may_excuse_ = true;
};

}  // namespace agon
