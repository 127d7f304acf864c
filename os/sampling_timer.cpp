#include "os/sampling_timer.h"

#include <cassert>
#include <cstring>

#include "runtime/error.h"

namespace agon {

SamplingTimer::SamplingTimer(std::chrono::nanoseconds interval, std::function<void()> sample)
    : sample_(std::move(sample)) {
  assert(interval < std::chrono::seconds(1));
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = SIGPROF;
  event.sigev_value.sival_ptr = this;
  if (timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0)
    throw machine_failed("cannot start a timer: {}.", std::strerror(errno));
  struct sigaction action {};
  action.sa_sigaction = [](int /*signal*/, siginfo_t* about, void* /*context*/) {
    if (about->si_code == SI_TIMER)
      static_cast<SamplingTimer*>(about->si_value.sival_ptr)->sample_();
  };
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigaction(SIGPROF, &action, &before_);
  const itimerspec times{{0, interval.count()}, {0, interval.count()}};
  timer_settime(timer_, 0, &times, nullptr);
}

SamplingTimer::~SamplingTimer() {
  timer_delete(timer_);
  std::signal(SIGPROF, SIG_IGN);  // drops one that is still on its way
  sigaction(SIGPROF, &before_, nullptr);
}

}  // namespace agon
