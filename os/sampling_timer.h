#pragma once

#include <chrono>
#include <csignal>
#include <ctime>
#include <functional>

namespace agon {

// While it exists, interrupts this process at a steady rate of wall time to call `sample`, which
// runs in a signal handler. CPU-time timers fire only a few hundred times a second, and never
// during a wait for a bot.
class SamplingTimer {
 public:
  SamplingTimer(std::chrono::nanoseconds interval, std::function<void()> sample);
  SamplingTimer(const SamplingTimer&) = delete;
  ~SamplingTimer();

 private:
  std::function<void()> sample_;
  timer_t timer_{};
  struct sigaction before_ {};
};

}  // namespace agon
