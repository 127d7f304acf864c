#include "profile/sampler.h"

#include <atomic>
#include <csignal>
#include <cstring>
#include <ctime>

#include "runtime/error.h"

namespace agon {
namespace {

// A prime, so that samples do not keep step with anything else.
constexpr long interval_ns = 199'999;

class Sampler {
 public:
  Sampler() {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGPROF;
    event.sigev_value.sival_ptr = this;
    // CPU-time timers fire only a few hundred times a second, and never during a wait for a bot.
    if (timer_create(CLOCK_MONOTONIC, &event, &timer_) != 0)
      throw machine_failed("cannot start a timer: {}.", std::strerror(errno));
    struct sigaction action {};
    action.sa_sigaction = take_sample;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(SIGPROF, &action, &before_);
    const itimerspec times{{0, interval_ns}, {0, interval_ns}};
    timer_settime(timer_, 0, &times, nullptr);
  }
  Sampler(const Sampler&) = delete;
  ~Sampler() {
    timer_delete(timer_);
    std::signal(SIGPROF, SIG_IGN);  // drops one that is still on its way
    sigaction(SIGPROF, &before_, nullptr);
  }

  PhaseProbe probe{.phase = setup_phase};
  std::array<std::atomic<std::int64_t>, phase_limit> seen{};
  std::atomic<bool> saw_any = false;

 private:
  static void take_sample(int /*signal*/, siginfo_t* about, void* /*context*/) {
    if (about->si_code != SI_TIMER) return;
    auto& self = *static_cast<Sampler*>(about->si_value.sival_ptr);
    ++self.seen[self.probe.phase];
    self.saw_any = true;
  }

  timer_t timer_{};
  struct sigaction before_ {};
};

}  // namespace

PhaseCounts sample_phases(Rig& rig, Seconds time) {
  Sampler sampler;
  while (!sampler.saw_any) {
    play_for(time, [&](std::int64_t first, std::int64_t count) {
      for (std::int64_t match = first; match < first + count; ++match)
        rig.play(match, &sampler.probe);
    });
  }
  PhaseCounts counts;
  std::ranges::copy(sampler.seen, counts.begin());
  return counts;
}

}  // namespace agon
