#pragma once

#include <string>

namespace agon {

// The sandbox's seccomp program, as bubblewrap reads it.
const std::string& syscall_filter();

}  // namespace agon
