#include "os/cores.h"

#include <sched.h>

#include <algorithm>

namespace agon {

std::vector<int> available_cores() {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  const int current = std::max(sched_getcpu(), 0);
  std::vector<int> cores{current};
  for (int step = 1; step < CPU_SETSIZE; ++step) {
    const int core = (current + step) % CPU_SETSIZE;
    if (CPU_ISSET(core, &allowed)) cores.push_back(core);
  }
  return cores;
}

void pin_to_core(int core) {
  cpu_set_t only{};
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof only, &only);
}

}  // namespace agon
