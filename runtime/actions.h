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
    // All bytes at once: a loop would end unpredictably, on every move of a plugin.
    using Bytes = std::uint8_t __attribute__((vector_size(sizeof(ActionBits))));
    const auto too_large = std::bit_cast<Bytes>(bits) > std::bit_cast<Bytes>(largest_);
    return std::bit_cast<ActionBits>(too_large) == 0;
  }

 private:
  void add(const Type& type, std::size_t offset, const FieldNote& note);

  std::size_t size_;
  std::array<std::uint8_t, sizeof(ActionBits)> largest_{};
};

}  // namespace agon
