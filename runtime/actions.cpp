#include "runtime/actions.h"

namespace agon {
namespace {

template <class Number>
int largest_in(Tape actions, std::size_t offset, std::size_t stride) {
  Number largest = 0;
  for (std::size_t at = offset; at < actions.size(); at += stride) {
    Number number = 0;
    std::memcpy(&number, &actions[at], sizeof number);
    largest = std::max(largest, number);
  }
  return largest;
}

}  // namespace

ActionRange::ActionRange(const Type& action) : size_(action.size) { add(action, 0, {}); }

void ActionRange::add(const Type& type, std::size_t offset, const FieldNote& note) {
  for (const Field& field : type.fields) add(*field.type, offset + field.offset, field.note);
  if (type.kind == Type::Kind::record) return;
  assert(type.item == nullptr && type.size <= 2);
  const std::int64_t largest = type.kind == Type::Kind::boolean ? 1
                               : type.kind == Type::Kind::choice
                                   ? std::ssize(type.choices) - 1
                                   : std::min<std::int64_t>(note.max, (1 << 8 * type.size) - 1);
  parts_.push_back({offset, type.size, static_cast<int>(largest) + 1});
  room_ -= static_cast<ActionBits>(largest) << 8 * offset;
  if (type.size == 2) part_starts_ &= ~(ActionBits{1} << 8 * (offset + 1));
}

double ActionRange::count() const {
  double count = 1;
  for (const Part& part : parts_) count *= part.values;
  return count;
}

ActionBits ActionRange::at(std::uint64_t index) const {
  ActionBits bits = 0;
  for (const Part& part : parts_) {
    bits |= index % part.values << 8 * part.offset;
    index /= part.values;
  }
  return bits;
}

bool ActionRange::holds(Tape actions) const {
  for (std::size_t byte = 0; byte < size_; ++byte) {
    const auto part = std::ranges::find(parts_, byte, &Part::offset);
    const bool is_part = part != parts_.end();
    const int largest = is_part && part->size == 2
                            ? largest_in<std::uint16_t>(actions, byte++, size_)
                            : largest_in<std::uint8_t>(actions, byte, size_);
    if (largest >= (is_part ? part->values : 1)) return false;
  }
  return true;
}

}  // namespace agon
