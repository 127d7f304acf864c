#include "os/cores.h"

#include <sched.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>

#include "runtime/files.h"

namespace agon {
namespace {

// The whole CPUs that one cgroup allows. Version 2 keeps the quota and the period in one file and
// version 1 in two, and a group with no quota has "max" or -1 for it.
std::int64_t cpus_allowed_by(const Path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : CPU_SETSIZE;
}

}  // namespace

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

int default_job_count() {
  std::int64_t count = std::ssize(available_cores());
  std::ifstream groups("/proc/self/cgroup");
  // A line is ID:CONTROLLERS:/PATH, and version 2 names no controllers.
  for (std::string line; std::getline(groups, line);) {
    if (line.find("::") == std::string::npos && line.find("cpu,") == std::string::npos &&
        line.find("cpu:") == std::string::npos)
      continue;
    // Every group above this one limits it too, and a container sees its own group at the top.
    for (Path group : {"/sys/fs/cgroup", "/sys/fs/cgroup/cpu"}) {
      count = std::min(count, cpus_allowed_by(group));
      for (const Path& name : Path(line.substr(line.find('/') + 1)))
        count = std::min(count, cpus_allowed_by(group /= name));
    }
  }
  return static_cast<int>(std::max<std::int64_t>(count, 1));
}

bool cores_are_busy() {
  double load = 0;
  return getloadavg(&load, 1) == 1 && load >= static_cast<double>(available_cores().size());
}

void pin_to_core(int core) {
  cpu_set_t only{};
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof only, &only);
}

}  // namespace agon
