#pragma once

#include <vector>

namespace agon {

// The cores that this process may use, starting with the one it is on, so that several runners on
// one machine tend to spread out.
std::vector<int> available_cores();

// Keeps this process, and all that it starts, on one core.
void pin_to_core(int core);

}  // namespace agon
