#pragma once

#include <array>
#include <bit>

#include "runtime/simulation.h"

namespace agon {

// Knows which bytes make a valid action of a game. Rules trust their actions, so whatever comes
// from a file or a plugin passes through here first.
class ActionRange {
 public:
  explicit ActionRange(const Type& action);

  [[nodiscard]] bool holds(Tape actions) const;
  [[nodiscard]] bool holds(ActionBits bits) const {
    if (bits <= largest_[0]) [[likely]]
      return true;
    // All bytes at once, since this is on every move of a plugin. Adding the room that is left
    // above each byte's largest value carries only out of a byte that is too large.
    const ActionBits room = ~std::bit_cast<ActionBits>(largest_);
    const ActionBits sum = bits + room;
    return sum >= bits && ((sum ^ bits ^ room) & 0x0101010101010100) == 0;
  }

 private:
  void add(const Type& type, std::size_t offset, const FieldNote& note);

  std::size_t size_;
  std::array<std::uint8_t, sizeof(ActionBits)> largest_{};
};

}  // namespace agon
