#pragma once

#include <cstdint>

namespace agon {

// How many times this thread has called operator new.
std::int64_t allocation_count();

}  // namespace agon
