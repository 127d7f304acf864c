#pragma once

#include <vector>

#include "runtime/simulation.h"

namespace agon {

// Knows which bytes make a valid action of a game. Rules trust their actions, so whatever comes
// from a file or a plugin passes through here first. Whether a valid action is also legal depends
// on the state, and is the match loop's question.
class ActionRange {
 public:
  // A choice, a bool or a number: all of a simple action, or one field of another.
  struct Part {
    std::size_t offset;
    std::size_t size;  // 1 or 2
    int values;        // counted from 0
  };

  explicit ActionRange(const Type& action);

  // In listed order.
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  // How many valid actions there are, and each of them. The first is all zeros.
  [[nodiscard]] double count() const;
  [[nodiscard]] ActionBits at(std::uint64_t index) const;

  [[nodiscard]] bool holds(Tape actions) const;
  [[nodiscard]] bool holds(ActionBits bits) const {
    // All parts at once, since this is on every move of a plugin. Adding the room that is left
    // above each part's largest value carries only out of a part that is too large.
    const ActionBits sum = bits + room_;
    return sum >= bits && ((sum ^ bits ^ room_) & part_starts_) == 0;
  }

 private:
  void add(const Type& type, std::size_t offset, const FieldNote& note);

  std::size_t size_;
  std::vector<Part> parts_;
  ActionBits room_ = ~ActionBits{0};
  ActionBits part_starts_ = 0x0101010101010100;  // a byte that is in no part is one of its own
};

// The action of these bits, which must outlive the Value.
inline Value action_value(const Type& action, const ActionBits& bits) { return {action, &bits}; }

}  // namespace agon
