#pragma once

#include <cstdint>
#include <utility>

namespace agon {

using Seed = std::uint64_t;

// Seeds stay below 2^53 so that every JSON reader holds them exactly.
inline constexpr Seed seed_limit = Seed{1} << 53;

// SplitMix64's finaliser: a bijection in which each input bit reaches every output bit.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

// A counter-based random stream. A game makes one for each purpose, so that draws for one purpose
// never shift those for another. Give each draw its own statement: argument order is unspecified.
class Stream {
 public:
  constexpr Stream() = default;
  constexpr explicit Stream(Seed seed, std::uint64_t purpose = 0)
      : position_(mix(mix(seed + step) + purpose * step)) {}

  constexpr std::uint64_t next() { return mix(position_ += step); }

  // Uniform in 0..bound-1, to within bound / 2^32.
  constexpr int below(int bound) {
    return static_cast<int>((next() >> 32) * static_cast<std::uint32_t>(bound) >> 32);
  }

  // An independent stream that leaves this one where it is.
  [[nodiscard]] constexpr Stream split(std::uint64_t purpose) const {
    return Stream(position_, purpose);
  }

  constexpr void shuffle(auto& items) {
    for (int left = static_cast<int>(items.size()); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

  constexpr bool operator==(const Stream&) const = default;

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;
  std::uint64_t position_ = 0;
};

// SipHash-2-4 of one little-endian word.
std::uint64_t siphash(std::uint64_t key0, std::uint64_t key1, std::uint64_t word);

// Both derivations are one-way: a bot cannot work back to the match seed, nor a match to the run's.
inline Seed bot_seed(Seed match, int seat) { return siphash(match, 1, seat) % seed_limit; }
inline Seed match_seed(Seed run, std::int64_t index) { return siphash(run, 2, index) % seed_limit; }

}  // namespace agon
