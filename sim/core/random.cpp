#include "sim/core/random.h"

#include <bit>

namespace agon {
namespace {

struct SipState {
  std::uint64_t a, b, c, d;

  [[gnu::always_inline]] void two_rounds() {
#pragma GCC unroll 2
    for (int round = 0; round < 2; ++round) {
      a += b;
      c += d;
      b = std::rotl(b, 13) ^ a;
      d = std::rotl(d, 16) ^ c;
      a = std::rotl(a, 32) + d;
      c += b;
      b = std::rotl(b, 17) ^ c;
      d = std::rotl(d, 21) ^ a;
      c = std::rotl(c, 32);
    }
  }

  [[gnu::always_inline]] void absorb(std::uint64_t word) {
    d ^= word;
    two_rounds();
    a ^= word;
  }
};

}  // namespace

std::uint64_t siphash(std::uint64_t key0, std::uint64_t key1, std::uint64_t word) {
  SipState state{key0 ^ 0x736f6d6570736575, key1 ^ 0x646f72616e646f6d, key0 ^ 0x6c7967656e657261,
                 key1 ^ 0x7465646279746573};
  state.absorb(word);
  state.absorb(std::uint64_t{sizeof word} << 56);
  state.c ^= 0xff;
  state.two_rounds();
  state.two_rounds();
  return state.a ^ state.b ^ state.c ^ state.d;
}

}  // namespace agon
