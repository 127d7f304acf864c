#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/fields.h"
#include "sim/core/random.h"

// Turns a field list into a table, so that JSON, diffs, settings and plugins are ordinary code that
// is compiled once for all games.
namespace agon {

struct Type;

struct Field {
  std::string_view name;
  const Type* type;
  std::size_t offset;
  FieldNote note;
};

// What one C++ type is made of, and where its parts lie. type_of<T>() builds it once from the field
// list, and a Value pairs it with an object.
struct Type {
  enum class Kind {
    integer,
    boolean,
    choice,  // a named enum
    bits,    // a uint64
    stream,
    text,   // an int32 count and then the characters, unless they are on the heap
    list,   // the same with items
    array,  // always `capacity` items
    maybe,  // a bool, then the item
    record,
    real,  // a float or a double
  };

  // How to reach the items of a std::vector or std::string.
  struct Heap {
    int (*size)(const void* list);
    const void* (*items)(const void* list);
    void (*resize)(void* list, int count);
  };

  Kind kind = Kind::record;
  std::size_t size = 0;
  void (*construct)(void* place) = nullptr;
  bool is_signed = false;
  std::vector<std::string_view> choices;
  const Type* item = nullptr;
  std::size_t items_offset = 0;
  int capacity = 0;
  std::vector<Field> fields;
  bool written_as_list = false;
  const Heap* heap = nullptr;
  // These two are null for a type that can be copied as bytes. `copy` constructs.
  void (*copy)(void* place, const void* from) = nullptr;
  void (*destroy)(void* place) = nullptr;

  [[nodiscard]] bool is_plain() const { return destroy == nullptr; }
  [[nodiscard]] bool holds(Kind part) const;
};

template <class T>
const Type& type_of();

// The most items that a std::vector or std::string field may be given from a file.
inline constexpr int heap_list_limit = 1 << 20;

namespace detail {

struct IgnoreFields {
  constexpr void operator()(std::string_view, auto, const FieldNote& = {}) const {}
};

inline std::size_t offset_in(const auto& whole, const auto& part) {
  return reinterpret_cast<const char*>(&part) - reinterpret_cast<const char*>(&whole);
}

template <class T>
constexpr Type::Heap heap_of{
    [](const void* list) { return static_cast<int>(static_cast<const T*>(list)->size()); },
    [](const void* list) -> const void* { return static_cast<const T*>(list)->data(); },
    [](void* list, int count) { static_cast<T*>(list)->resize(count); }};

// Of a type that cannot be copied, such as a state with an engine in it, the listed fields are.
template <class T>
void copy_into(void* place, const void* from) {
  const T& original = *static_cast<const T*>(from);
  if constexpr (std::is_copy_constructible_v<T>) {
    new (place) T(original);
  } else {
    T& copy = *new (place) T{};
    for_each_field<T>([&](auto, auto member, auto&) { copy.*member = original.*member; });
  }
}

template <class T>
void describe_parts(Type& type) {
  using enum Type::Kind;
  // Only addresses are taken from it, and filling a large one would slow every start-up.
  const auto room = std::make_unique_for_overwrite<std::byte[]>(sizeof(T));
  const auto* sample = reinterpret_cast<const T*>(room.get());
  if constexpr (MaybeValue<T>) {
    type.kind = maybe;
    type.item = &type_of<typename T::value_type>();
    type.items_offset = offset_in(*sample, sample->value);
    type.capacity = 1;
  } else if constexpr (requires { T::capacity, sample->items; }) {
    type.kind = std::is_same_v<typename T::value_type, char> ? text : list;
    type.item = &type_of<typename T::value_type>();
    type.items_offset = offset_in(*sample, sample->items);
    type.capacity = T::capacity;
  } else if constexpr (requires(T items) { items.resize(0); }) {
    static_assert(
        requires(T items) { items.data(); },
        "a list must be contiguous: use a std::vector, of std::uint8_t in place of bool");
    type.kind = std::is_same_v<typename T::value_type, char> ? text : list;
    type.item = &type_of<typename T::value_type>();
    type.capacity = heap_list_limit;
    type.heap = &heap_of<T>;
  } else if constexpr (Sequence<T>) {
    type.kind = array;
    type.item = &type_of<typename T::value_type>();
    type.capacity = std::tuple_size_v<T>;
  } else {
    static_assert(
        requires { T::fields(IgnoreFields{}); },
        "this type cannot be a field: give it a function `static constexpr void "
        "fields(auto&& field)`, or copy its values into a type that has one");
    type.written_as_list = requires { T::written_as_list; };
    for_each_field<T>([&](std::string_view name, auto member, const FieldNote& note) {
      const auto& part = (*sample).*member;
      type.fields.push_back(
          {name, &type_of<std::remove_cvref_t<decltype(part)>>(), offset_in(*sample, part), note});
    });
  }
}

template <class T>
[[gnu::cold]] Type describe() {
  using enum Type::Kind;
  static_assert(!std::is_enum_v<T> || NamedEnum<T>, "give this enum a names_of function");
  Type type{.size = sizeof(T), .construct = [](void* place) { new (place) T{}; }};
  if constexpr (!std::is_trivially_copyable_v<T>) {
    type.copy = copy_into<T>;
    type.destroy = [](void* place) { static_cast<T*>(place)->~T(); };
  }
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    type.kind = real;
  } else if constexpr (std::is_same_v<T, bool>) {
    type.kind = boolean;
  } else if constexpr (std::is_same_v<T, std::uint64_t>) {
    type.kind = bits;
  } else if constexpr (std::is_integral_v<T>) {
    type.kind = integer;
    type.is_signed = std::is_signed_v<T>;
  } else if constexpr (NamedEnum<T>) {
    type.kind = choice;
    const auto names = names_of(T{});
    type.choices.assign(names.begin(), names.end());
  } else if constexpr (std::is_same_v<T, Stream>) {
    type.kind = stream;
  } else {
    describe_parts<T>(type);
  }
  return type;
}

}  // namespace detail

template <class T>
const Type& type_of() {
  static const Type type = detail::describe<T>();
  return type;
}

}  // namespace agon
