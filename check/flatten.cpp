#include "check/flatten.h"

#include <bit>
#include <cassert>

namespace agon {
namespace {

using enum Type::Kind;

bool is_number(const Type& type) { return type.kind != record && type.item == nullptr; }

bool is_record_of_numbers(const Type& type) {
  return type.kind == record && std::ranges::all_of(type.fields, [](const Field& field) {
           return is_number(*field.type);
         });
}

// Most of a state is lists of such records, like cells. Going field by field looks up each type
// once.
void append_records(Value items, FlatValue& words) {
  const Type& item = *items.type().item;
  const std::size_t width = item.fields.size();
  const std::size_t count = items.size();
  const std::size_t first = words.size();
  words.resize(first + count * width);
  for (std::size_t column = 0; column < width; ++column) {
    const Field& field = item.fields[column];
    const std::byte* place = items[0].data() + field.offset;
    const std::size_t stride = item.size;
    const Type number{.size = field.type->size, .is_signed = field.type->is_signed};
    for (std::size_t index = 0; index < count; ++index)
      words[first + index * width + column] = Value(number, place + index * stride).integer();
  }
}

void append(Value value, FlatValue& words) {
  const auto add = [&](Value part) {
    if (is_number(part.type()))
      words.push_back(part.integer());
    else
      append(part, words);
  };
  if (value.type().kind == record) {
    for (const Field& field : value.type().fields) {
      if (!field.note.added_later || value[field].size() > 0) add(value[field]);
    }
  } else if (value.type().kind == text) {
    // Whether a char is signed depends on the CPU.
    words.push_back(value.size());
    for (const char letter : value.text()) words.push_back(static_cast<unsigned char>(letter));
  } else {
    const int size = value.size();
    if (value.type().kind != array) words.push_back(size);
    if (size > 0 && is_record_of_numbers(*value.type().item)) return append_records(value, words);
    for (int index = 0; index < size; ++index) add(value[index]);
  }
}

// A number is narrowed by copying the first bytes of its word.
static_assert(std::endian::native == std::endian::little);

struct Filler {
  FlatValue::const_iterator next;
  FlatValue::const_iterator end;

  bool fill(const Type& type, std::byte* place) {
    if (type.kind == record) {
      return std::ranges::all_of(type.fields, [&](const Field& field) {
        if (!field.note.added_later || next != end) return fill(*field.type, place + field.offset);
        std::memset(place + field.offset, 0, sizeof(std::int32_t));
        return true;
      });
    }
    if (type.kind == array) return fill_items(type, place + type.items_offset, type.capacity);
    if (next == end) return false;
    const std::int64_t word = *next++;
    if (is_number(type)) {
      assert(type.size <= sizeof word);
      std::memcpy(place, &word, type.size);
      if (type.kind == choice) return word >= 0 && word < std::ssize(type.choices);
      if (type.kind == boolean) return word == 0 || word == 1;
      return Value(type, place).integer() == word;
    }
    if (word < 0 || word > type.capacity) return false;
    std::byte* items = reset_items(type, place, static_cast<int>(word));
    if (type.kind != text) return fill_items(type, items, word);
    if (end - next < word) return false;
    for (std::int64_t index = 0; index < word; ++index)
      items[index] = static_cast<std::byte>(*next++);
    return true;
  }

  bool fill_items(const Type& type, std::byte* items, std::int64_t count) {
    for (std::int64_t index = 0; index < count; ++index) {
      if (!fill(*type.item, items + index * type.item->size)) return false;
    }
    return true;
  }
};

}  // namespace

void flatten(Value value, FlatValue& words) {
  words.clear();
  append(value, words);
}

bool unflatten(const FlatValue& words, Object& into) {
  Filler filler{words.begin(), words.end()};
  return filler.fill(into.type(), into.data()) && filler.next == filler.end;
}

}  // namespace agon
