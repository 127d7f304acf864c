#pragma once

#include <vector>

namespace agon {

// The cores that this process may use, starting with the one it is on, so that several runners on
// one machine tend to spread out.
std::vector<int> available_cores();

// One for each of those cores, or fewer if a cgroup, such as a container's, limits the CPU time.
int default_job_count();

// Whether, over the last minute, about as many processes wanted to run as this one has cores.
bool cores_are_busy();

// Keeps this process, and all that it starts, on one core.
void pin_to_core(int core);

}  // namespace agon
