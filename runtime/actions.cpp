#include "runtime/actions.h"

namespace agon {

ActionRange::ActionRange(const Type& action) : size_(action.size) { add(action, 0, {}); }

void ActionRange::add(const Type& type, std::size_t offset, const FieldNote& note) {
  switch (type.kind) {
    case Type::Kind::boolean: largest_[offset] = 1; break;
    case Type::Kind::choice: largest_[offset] = type.choices.size() - 1; break;
    case Type::Kind::integer: largest_[offset] = std::min<std::int64_t>(note.max, 255); break;
    default:
      for (const Field& field : type.fields) add(*field.type, offset + field.offset, field.note);
  }
}

bool ActionRange::holds(Tape actions) const {
  for (std::size_t byte = 0; byte < size_; ++byte) {
    std::uint8_t largest = 0;
    for (std::size_t at = byte; at < actions.size(); at += size_) {
      largest = std::max(largest, static_cast<std::uint8_t>(actions[at]));
    }
    if (largest > largest_[byte]) return false;
  }
  return true;
}

}  // namespace agon
