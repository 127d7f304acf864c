#include "tournament/workers/plugin_clock.h"

#include <sys/wait.h>

#include <csignal>

#include "os/usage.h"
#include "runtime/error.h"

namespace agon {

bool PluginClock::still_in_call() const {
  return slot_.call.load() == call_ && slot_.playing == position_;
}

void PluginClock::begin_next_call() {
  if (call_.seat != PluginCall::nobody && call_.tick != PluginCall::starting) {
    drawn_from_bank_[call_.seat] +=
        std::max(charged_ - Milliseconds(limits_.move_ms), Milliseconds(0));
  }
  if (const std::int64_t playing = slot_.playing; std::exchange(position_, playing) != playing)
    drawn_from_bank_ = {};
  call_ = slot_.call;
  charge_since_last_sample();
  charged_ = {};
}

// Working and sleeping are charged. Waiting for a core is not, nor is a gap in the sampling.
PluginClock::Milliseconds PluginClock::charge_since_last_sample() {
  const auto now = std::chrono::steady_clock::now();
  const Milliseconds waited =
      std::min<Milliseconds>(now - std::exchange(sampled_, now), 4 * sample_time);
  const Milliseconds cpu = cpu_of(worker_);
  const Milliseconds worked = cpu - std::exchange(cpu_at_sample_, cpu);
  return worked < waited && is_asleep(worker_) ? waited : worked;
}

std::optional<Fault> PluginClock::sample() {
  if (std::chrono::steady_clock::now() - sampled_ < sample_time / 2) return std::nullopt;
  if (call_.seat == PluginCall::nobody || !still_in_call()) {
    begin_next_call();
    return std::nullopt;
  }
  charged_ += charge_since_last_sample();
  const bool starting = call_.tick == PluginCall::starting;
  const Milliseconds bank =
      std::max(Milliseconds(limits_.bank_ms) - drawn_from_bank_[call_.seat], Milliseconds(0));
  if (charged_ <=
      (starting ? Milliseconds(limits_.start_ms) : Milliseconds(limits_.move_ms) + bank))
    return std::nullopt;

  // The call may return at any moment, so look again with the worker held still.
  kill(worker_, SIGSTOP);
  siginfo_t change{};
  waitid(P_PID, worker_, &change, WSTOPPED | WEXITED | WNOWAIT);
  if (!still_in_call()) {
    kill(worker_, SIGCONT);
    return std::nullopt;
  }
  return Fault{FaultKind::timeout,
               starting
                   ? fmt::format("did not start within {} ms", limits_.start_ms)
                   : fmt::format("did not move within {} ms and the {:.0f} ms left in its bank",
                                 limits_.move_ms, bank.count())};
}

}  // namespace agon
