#pragma once

#include <array>
#include <bit>
#include <cstdint>

// Counting and selecting the set bits of a word. A loop over the bits would be mispredicted on
// nearly every random choice, and a portable build has no instruction for either job.
namespace agon {

inline constexpr std::uint64_t each_byte = 0x0101010101010101;

// Byte n of the result is the number of set bits in bytes 0 to n.
constexpr std::uint64_t running_bit_counts(std::uint64_t bits) {
  bits -= bits >> 1 & 0x55 * each_byte;
  bits = (bits & 0x33 * each_byte) + (bits >> 2 & 0x33 * each_byte);
  return ((bits + (bits >> 4)) & 0x0f * each_byte) * each_byte;
}

constexpr int count_bits(std::uint64_t bits) {
  return static_cast<int>(running_bit_counts(bits) >> 56);
}

// For each byte, the places of its set bits.
inline constexpr auto places_of_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> places{};
  for (unsigned byte = 0; byte < places.size(); ++byte) {
    for (unsigned rest = byte, found = 0; rest != 0; rest &= rest - 1)
      places[byte][found++] = static_cast<std::uint8_t>(std::countr_zero(rest));
  }
  return places;
}();

// The place of the set bit that has `index` others below it. There must be one.
constexpr int select_bit(std::uint64_t bits, int index) {
  const std::uint64_t counts = running_bit_counts(bits);
  // This carries into the top bit of each byte whose count is above `index`.
  const std::uint64_t past = (counts + (127 - index) * each_byte) & 0x80 * each_byte;
  const int first = std::countr_zero(past) - 7;
  return first + places_of_bits[bits >> first & 0xff][index - (counts << 8 >> first & 0xff)];
}

}  // namespace agon
