#pragma once

#include <array>

namespace agon {

// While one exists, Ctrl-C, SIGTERM and a hang-up only make interrupted() true, so that a run can
// stop with everything stored. Forked children inherit this; programs that they start do not.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  ~InterruptGuard();

 private:
  std::array<void (*)(int), 3> before_{};
};

bool interrupted();
// Throws an Error if interrupted() is true.
void stop_if_interrupted();

}  // namespace agon
