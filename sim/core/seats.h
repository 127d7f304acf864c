#pragma once

#include <bit>
#include <cstdint>

namespace agon {

inline constexpr int seat_limit = 32;

// A set of seat numbers, iterated in rising order.
struct Seats {
  std::uint32_t bits = 0;

  static constexpr Seats first(int count) {
    return {static_cast<std::uint32_t>((std::uint64_t{1} << count) - 1)};
  }

  [[nodiscard]] constexpr bool contains(int seat) const { return (bits >> seat & 1) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits); }
  [[nodiscard]] constexpr Seats without(Seats other) const { return {bits & ~other.bits}; }
  constexpr void add(int seat) { bits |= 1U << seat; }
  constexpr void remove(int seat) { bits &= ~(1U << seat); }
  constexpr Seats operator&(Seats other) const { return {bits & other.bits}; }
  constexpr Seats operator|(Seats other) const { return {bits | other.bits}; }
  constexpr bool operator==(const Seats&) const = default;

  struct Iterator {
    std::uint32_t rest;

    constexpr int operator*() const { return std::countr_zero(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  [[nodiscard]] constexpr Iterator begin() const { return {bits}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }
};

}  // namespace agon
