#include "os/interrupt.h"

#include <csignal>

#include "runtime/error.h"

namespace agon {
namespace {

constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
volatile std::sig_atomic_t caught = 0;

}  // namespace

InterruptGuard::InterruptGuard() {
  for (std::size_t i = 0; i < signals.size(); ++i) {
    before_[i] = std::signal(signals[i], [](int) { caught = 1; });
    // nohup asks for a run that outlives its terminal.
    if (signals[i] == SIGHUP && before_[i] == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
  }
}

InterruptGuard::~InterruptGuard() {
  for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals[i], before_[i]);
}

bool interrupted() { return caught != 0; }

void stop_if_interrupted() {
  if (interrupted()) throw Error(ExitCode::interrupted, "interrupted.");
}

}  // namespace agon
