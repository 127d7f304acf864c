#pragma once

#include <string>

namespace agon {

// The sandbox's seccomp program, as bubblewrap reads it. With `loopback` it allows TCP and UDP.
const std::string& syscall_filter(bool loopback);

}  // namespace agon
