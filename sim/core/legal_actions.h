#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <type_traits>

#include "sim/core/bits.h"

namespace agon {

// The actions that one seat may take now, in a game whose Action has one or two bytes. The game's
// `legal` function fills it, and a built-in bot may take it as a second argument of `play`:
//
//   static void legal(const State& state, const Config&, int seat, LegalActions& actions) {
//     for (const Action card : state.hands[seat]) actions.add(card);
//   }
//   Action play(const View&, const LegalActions& legal) { return legal.at<Action>(0); }
//
// It is a bit for each action, numbered by its bytes, so that checking a move takes one step.
class LegalActions {
 public:
  static constexpr int limit = 65'536;

  template <class Action>
  constexpr void add(Action action) {
    const int number = std::bit_cast<Bytes<Action>>(action);
    add_each(std::uint64_t{1} << number % 64, number / 64 * 64);
  }

  // Adds action `first + n` for each bit n, as from a bitboard. `first` is a multiple of 64.
  constexpr void add_each(std::uint64_t bits, int first = 0) {
    assert(first % 64 == 0 && first >= 0 && first < limit);
    while (used_ <= first / 64) words_[used_++] = 0;
    words_[first / 64] |= bits;
  }

  constexpr void clear() { used_ = 0; }

  [[nodiscard]] constexpr bool contains(std::uint64_t number) const {
    return number / 64 < static_cast<std::uint64_t>(used_) &&
           (words_[number / 64] >> number % 64 & 1) != 0;
  }

  [[nodiscard]] constexpr int size() const {
    int count = 0;
    for (int word = 0; word < used_; ++word) count += count_bits(words_[word]);
    return count;
  }

  // The action at this place in rising order, which must be below size().
  template <class Action = std::uint16_t>
  [[nodiscard]] constexpr Action at(int index) const {
    assert(index >= 0 && index < size());
    int word = 0;
    for (; word + 1 < used_ && index >= count_bits(words_[word]); ++word)
      index -= count_bits(words_[word]);
    const int number = 64 * word + select_bit(words_[word], index);
    return std::bit_cast<Action>(static_cast<Bytes<Action>>(number));
  }

  // Calls `visit(number)` for each, in rising order.
  constexpr void for_each(auto visit) const {
    for (int word = 0; word < used_; ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
        visit(64 * word + std::countr_zero(bits));
    }
  }

 private:
  template <class Action>
  using Bytes = std::conditional_t<sizeof(Action) == 1, std::uint8_t, std::uint16_t>;

  int used_ = 0;  // the words beyond count as zeros
  std::array<std::uint64_t, limit / 64> words_{};
};

}  // namespace agon
