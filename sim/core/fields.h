#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>
#include <type_traits>

#include "sim/core/containers.h"

// A type lists its fields once, and that list serves hashing, diffing, JSON, settings and plugins:
//
//   static constexpr void fields(auto&& field) {
//     field("width", &Config::width, {.min = 1, .max = 25, .about = "columns of the board"});
//   }
//
// A field is an integer, a float or double, a bool, a named enum, a Stream, a FixedString or
// std::string, a type with fields, or a FixedVector, std::vector, std::array or Maybe of those.
// A named enum counts from 0 and has a function
// `names_of(Enum)` beside it. A type with `static constexpr bool written_as_list = true` is a JSON
// list, such as [x, y]. A uint64 or a Stream is 16 hex digits in JSON.
namespace agon {

struct FieldNote {
  // The range that is accepted when the field, or each item of it, is read from outside.
  std::int64_t min = std::numeric_limits<std::int64_t>::min();
  std::int64_t max = std::numeric_limits<std::int64_t>::max();
  std::string_view about;
  // The field is left out of JSON while the named field of the same type is zero.
  std::string_view shown_if;
  // A text setting for which users give the path of a file; the file's text is what is kept.
  bool from_file = false;
  // A list that a state gained after a release. While it is empty, it is no part of JSON, hashes
  // and baselines, so the stored ones still hold. A state may have one, as its last field.
  bool added_later = false;
};

// Gives `visit(name, member, note)` a signature that accepts a braced or missing note.
template <class Visit>
struct FieldVisitor {
  Visit visit;

  constexpr void operator()(std::string_view name, auto member, const FieldNote& note = {}) {
    visit(name, member, note);
  }
};

template <class T, class Visit>
constexpr void for_each_field(Visit visit) {
  T::fields(FieldVisitor<Visit>{visit});
}

template <class... Names>
constexpr auto name_list(Names... names) {
  return std::array<std::string_view, sizeof...(Names)>{names...};
}

template <class T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { names_of(value); };

template <class T>
concept MaybeValue = std::is_same_v<T, Maybe<typename T::value_type>>;

template <class T>
concept Sequence = requires(const T& items) { items.size(), items.begin(); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<std::size_t>(value)];
}

}  // namespace agon
