#include "bots/process/meter.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace agon {

using namespace std::chrono_literals;

Duration sample_interval(int limit_ms) {
  return std::clamp<Duration>(Duration(std::chrono::milliseconds(limit_ms)) / 16, 500us, 20ms);
}

Duration wall_clock_ceiling(Duration allowance) { return 20 * allowance + 5s; }

void Meter::sample(const Usage& usage, Clock::time_point due, Duration most_sleep) {
  assert(usage.begun >= sampled_at_ && usage.finished >= usage.begun);
  // The total of CPU time can fall, in three ways. The kernel rounds a dead child's time down to
  // 10 ms each of user and system time. A sample misses a child that is just being reaped, and the
  // next one has it again. Or a child's time is gone for good, because its parent ignores SIGCHLD.
  // Only the last must lower the totals here, or the bot could use that much again without charge.
  // So a fall counts if it is more than rounding and is seen twice in a row.
  const Duration fall = std::max<Duration>(cpu_ - usage.cpu - 20ms, {});
  const Duration lost = std::min(fall, last_fall_);
  last_fall_ = fall - lost;
  cpu_paid_ -= lost;
  cpu_ -= lost;

  const Duration used_before = used();
  const Duration ran = std::max(usage.cpu - cpu_, Duration{});
  const Duration wall = usage.begun - std::max(sampled_at_, asked_at_);
  // The kernel adds up a thread's wait for a core only once the wait is over, and forgets it when
  // the thread exits. Unless all are asleep and none has come or gone, a wait could pass for sleep.
  // A job that is suspended shows as a stopped bot, or as a sample that is very late.
  const bool suspended = usage.stopped || usage.begun - due > longest_stall;
  if (usage.asleep && usage.threads == threads_ && !suspended) {
    other_ += std::clamp(wall - ran - (usage.queued - queued_), Duration{}, most_sleep);
  }
  cpu_ += ran;
  stall_ = std::max(stall_, std::min({used() - used_before, usage.finished - due, longest_stall}));
  waited_ += std::min<Duration>(wall, 250ms);
  queued_ = usage.queued;
  threads_ = usage.threads;
  sample_begun_ = usage.begun;
  sampled_at_ = usage.finished;
}

bool Meter::exceeds(Duration allowance) {
  if (used() > allowance) excuse_stall();
  return used() > allowance;
}

void Meter::excuse_stall() {
  if (std::exchange(may_excuse_, false)) other_ -= stall_;
  assert(used() >= Duration{});
}

void Meter::settle(Clock::time_point now) {
  assert(now >= sampled_at_);
  // Sampling on every reply would cost more than a quick move does, so the CPU time that this move
  // used after the last sample is unknown. On one core it is at most the time that has passed, and
  // all of that counts as paid, so that none of it can fall on a later move.
  cpu_paid_ = cpu_ + (now - sample_begun_);
  other_ = stall_ = {};
}

}  // namespace agon
