#pragma once

#include <array>

#include "runtime/simulation.h"

namespace agon {

// Knows which bytes make a valid action of a game. Rules trust their actions, so whatever comes
// from a file or a plugin passes through here first.
class ActionRange {
 public:
  explicit ActionRange(const Type& action);

  [[nodiscard]] bool holds(Tape actions) const;
  [[nodiscard]] bool holds(ActionBits bits) const {
    for (std::size_t index = 0; bits != 0; bits >>= 8, ++index) {
      if ((bits & 0xff) > largest_[index]) return false;
    }
    return true;
  }

 private:
  void add(const Type& type, std::size_t offset, const FieldNote& note);

  std::size_t size_;
  std::array<std::uint8_t, sizeof(ActionBits)> largest_{};
};

}  // namespace agon
