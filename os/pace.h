#pragma once

#include <algorithm>

#include "os/waiting.h"

namespace agon {

// A steady beat. Each tick is due one interval after the last was due, so lateness does not add up.
class Pace {
 public:
  explicit Pace(Clock::duration interval) { restart(interval); }

  [[nodiscard]] Clock::time_point next() const { return next_; }

  // The next tick is a whole interval from now.
  void restart(Clock::duration interval) {
    interval_ = std::max(interval, Clock::duration{1});
    next_ = Clock::now() + interval_;
  }

  // How many ticks have come due. Any beyond `most` are given up, so a stall leads to no rush.
  int take(int most = 1) {
    const Clock::time_point now = Clock::now();
    if (now < next_) return 0;
    const auto due = 1 + (now - next_) / interval_;
    next_ = due > most ? now + interval_ : next_ + due * interval_;
    return static_cast<int>(std::min<Clock::rep>(due, most));
  }

 private:
  Clock::duration interval_{};
  Clock::time_point next_;
};

}  // namespace agon
