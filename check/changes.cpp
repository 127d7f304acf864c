#include "check/changes.h"

#include <cassert>

namespace agon {
namespace {

// An edit is the count of words to copy first, times four, plus one of these.
enum Edit : std::uint8_t { add_to_word, move_cursor, end_state };

constexpr std::size_t word_limit = 1 << 22;
constexpr std::size_t lookahead_items = 8;

std::int64_t word_at(const FlatValue& words, std::size_t index) {
  return index < words.size() ? words[index] : 0;
}

}  // namespace

ChangeWriter::Shape::Shape(const Type& described) : type(&described) {
  if (type->kind == Type::Kind::record) {
    for (const Field& field : type->fields) width += parts.emplace_back(*field.type).width;
    if (std::ranges::count(parts, 0, &Shape::width) > 0) width = 0;
  } else if (type->item == nullptr) {
    width = 1;
  } else {
    const int item_width = parts.emplace_back(*type->item).width;
    if (type->kind == Type::Kind::array) width = item_width * type->capacity;
  }
}

void ChangeWriter::add(Value state, std::string& out) {
  old_.swap(now_);
  flatten(state, now_);
  out_ = &out;
  written_ = cursor_ = kept_ = 0;
  follow(shape_, 0);
  assert(written_ == now_.size());
  put_number(out, kept_ * 4 + end_state);
}

std::size_t ChangeWriter::follow(const Shape& shape, std::size_t from) {
  if (shape.width != 0) {
    derive(from, shape.width);
    return from + shape.width;
  }
  if (shape.type->kind == Type::Kind::record) {
    for (const Shape& field : shape.parts) {
      // The words end early if a last field that was added later is empty.
      if (written_ < now_.size()) from = follow(field, from);
    }
    return from;
  }
  std::size_t old_count = shape.type->capacity;
  std::size_t count = old_count;
  if (shape.type->kind != Type::Kind::array) {
    old_count = word_at(old_, from);
    count = now_[written_];
    derive(from++, 1);
  }
  const Shape& item = shape.parts[0];
  if (item.width != 0) {
    line_up_items(item.width, from, old_count, count);
    return from + old_count * item.width;
  }
  for (std::size_t index = 0; index < std::max(count, old_count); ++index) {
    if (index >= old_count)
      follow(item, old_.size());  // where all words are zeros
    else
      from = index < count ? follow(item, from) : skip(item, from);
  }
  return from;
}

std::size_t ChangeWriter::skip(const Shape& shape, std::size_t from) const {
  if (shape.width != 0) return from + shape.width;
  if (shape.type->kind == Type::Kind::record) {
    for (const Shape& field : shape.parts) from = skip(field, from);
    return from;
  }
  const bool is_array = shape.type->kind == Type::Kind::array;
  for (std::int64_t left = is_array ? shape.type->capacity : word_at(old_, from++); left > 0;
       --left)
    from = skip(shape.parts[0], from);
  return from;
}

void ChangeWriter::line_up_items(std::size_t width, std::size_t from, std::size_t old_count,
                                 std::size_t count) {
  for (; count > 0 && old_count > 0; --count) {
    const std::size_t same_items = keep_same_items(width, from, std::min(count, old_count));
    from += same_items * width;
    old_count -= same_items;
    count -= same_items;
    if (count == 0 || old_count == 0) break;

    // Looks for this item further on among the old, and for the old one further on among the new.
    std::size_t best = likeness(from, written_, width);
    std::size_t removed = 0;
    bool inserted = false;
    for (std::size_t ahead = 1; best < width && ahead <= lookahead_items; ++ahead) {
      if (ahead < old_count && (ahead == 1 || ahead + count <= old_count)) {
        const std::size_t same = likeness(from + ahead * width, written_, width);
        if (same > best) best = same, removed = ahead;
      }
      if (best < width && ahead < count && (ahead == 1 || ahead + old_count <= count) &&
          likeness(from, written_ + ahead * width, width) == width) {
        best = width, removed = 0, inserted = true;
      }
    }
    derive(from + removed * width, width);
    const std::size_t used = inserted ? 0 : removed + 1;
    from += used * width;
    old_count -= used;
  }
  derive(old_.size(), count * width);
}

std::size_t ChangeWriter::likeness(std::size_t from, std::size_t at, std::size_t width) const {
  assert(from + width <= old_.size() && at + width <= now_.size());
  std::size_t same = 0;
  for (std::size_t word = 0; word < width; ++word)
    same += old_[from + word] == now_[at + word] ? 1 : 0;
  return same;
}

std::size_t ChangeWriter::keep_same_items(std::size_t width, std::size_t from, std::size_t count) {
  assert(from + count * width <= old_.size() && written_ + count * width <= now_.size());
  const std::int64_t* old = &old_[from];
  const std::size_t items =
      (std::mismatch(old, old + count * width, &now_[written_]).first - old) / width;
  if (items == 0) return 0;
  move_cursor_to(from);
  for (std::size_t* counter : {&kept_, &cursor_, &written_}) *counter += items * width;
  return items;
}

void ChangeWriter::derive(std::size_t from, std::size_t count) {
  if (count == 0) return;
  move_cursor_to(from);
  for (; count > 0; --count) {
    const std::uint64_t amount =
        static_cast<std::uint64_t>(now_[written_++]) - word_at(old_, cursor_++);
    if (amount == 0)
      ++kept_;
    else
      put_edit(add_to_word, amount);
  }
}

void ChangeWriter::move_cursor_to(std::size_t from) {
  if (std::min(from, old_.size()) == std::min(cursor_, old_.size())) return;
  put_edit(move_cursor, from - cursor_);
  cursor_ = from;
}

void ChangeWriter::put_edit(int kind, std::uint64_t amount) {
  put_number(*out_, std::exchange(kept_, 0) * 4 + kind);
  put_signed(*out_, static_cast<std::int64_t>(amount));
}

const FlatValue& ChangeReader::next() {
  old_.swap(now_);
  now_.clear();
  for (std::size_t cursor = 0;;) {
    const std::uint64_t edit = edits_.number();
    if (edit / 4 + now_.size() > word_limit) throw damaged_baseline("a state is too large");
    for (std::size_t kept = edit / 4; kept > 0; --kept) now_.push_back(word_at(old_, cursor++));
    if (edit % 4 >= end_state) return now_;
    const auto amount = static_cast<std::uint64_t>(edits_.signed_number());
    if (edit % 4 == move_cursor)
      cursor += amount;
    else
      now_.push_back(static_cast<std::int64_t>(amount + word_at(old_, cursor++)));
  }
}

}  // namespace agon
