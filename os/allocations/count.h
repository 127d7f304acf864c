#pragma once

#include <cstdint>

namespace agon {

// How many times this thread has asked for heap memory, with `new` or with malloc and its kin, in
// the program or in any library that it has loaded.
std::int64_t allocation_count();

// False in a program that brings an allocator which hides its work from that count.
bool allocations_are_counted();

}  // namespace agon
