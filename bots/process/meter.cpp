#include "bots/process/meter.h"

#include <algorithm>

namespace agon {

using namespace std::chrono_literals;

void Meter::sample(const Usage& usage, Duration most_sleep) {
  // The total dips a little when the kernel rounds a dead child's time down, and once when a sample
  // misses a child. A fall that lasts is a child that took its time with it, and earns no credit.
  const Duration fall = std::max<Duration>(cpu_ - usage.cpu - 20ms, {});
  const Duration lost = std::min(fall, last_fall_);
  last_fall_ = fall - lost;
  cpu_paid_ -= lost;
  cpu_ -= lost;
  const Duration ran = std::max(usage.cpu - cpu_, Duration{});
  const Duration wall = usage.begun - std::max(sampled_at_, asked_at_);
  // A thread's wait for a core is known only once it is over, and only while the thread lives.
  if (usage.asleep && usage.thread_id_sum == thread_id_sum_) {
    other_ += std::clamp(wall - ran - (usage.queued - queued_), Duration{}, most_sleep);
  }
  waited_ += std::min<Duration>(wall, 250ms);
  cpu_ += ran;
  queued_ = usage.queued;
  thread_id_sum_ = usage.thread_id_sum;
  sample_begun_ = usage.begun;
  sampled_at_ = usage.finished;
}

void Meter::settle(Clock::time_point now) {
  // Quick moves are not sampled. The bot may have run for all the time since the last sample began,
  // and that must not count against a later move.
  cpu_paid_ = cpu_ + std::max(now - sample_begun_, Duration{});
  other_ = {};
}

}  // namespace agon
