#pragma once

#include <cstdint>
#include <string>

// LEB128 varints, as baselines and reports hold them.
namespace agon {

// 0, -1, 1, -2 ... become 0, 1, 2, 3 ...
inline std::uint64_t zigzag(std::int64_t number) {
  return static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
}

inline void put_number(std::string& out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) out += static_cast<char>(number | 0x80);
  out += static_cast<char>(number);
}

inline void put_signed(std::string& out, std::int64_t number) { put_number(out, zigzag(number)); }

}  // namespace agon
