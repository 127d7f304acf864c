#pragma once

#include <cstdint>
#include <string_view>

namespace agon {

// XXH3, which is the same on every platform. Pass an earlier checksum as `seed` to chain them.
std::uint64_t checksum(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace agon
