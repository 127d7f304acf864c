#pragma once

#include <bit>
#include <cstring>
#include <string>

#include "runtime/type.h"

namespace agon {

static_assert(std::endian::native == std::endian::little);

// A read-only look at an object through its Type. It does not own the object.
class Value {
 public:
  Value(const Type& type, const void* data)
      : type_(&type), data_(static_cast<const std::byte*>(data)) {}

  template <class T>
  static Value of(const T& object) {
    return {type_of<T>(), &object};
  }

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] const std::byte* data() const { return data_; }

  template <class T>
  [[nodiscard]] const T& as() const {
    assert(type_ == &type_of<T>());
    return *reinterpret_cast<const T*>(data_);
  }

  // Of an integer, boolean, choice, bits or stream. Of a real, this gives its bits.
  [[nodiscard]] std::int64_t integer() const {
    assert(type_->item == nullptr && type_->fields.empty());
    switch (type_->size) {
      case 1: return type_->is_signed ? std::int64_t{load<std::int8_t>()} : load<std::uint8_t>();
      case 2: return type_->is_signed ? std::int64_t{load<std::int16_t>()} : load<std::uint16_t>();
      case 4: return type_->is_signed ? std::int64_t{load<std::int32_t>()} : load<std::uint32_t>();
      default: return load<std::int64_t>();
    }
  }

  [[nodiscard]] double real() const {
    assert(type_->kind == Type::Kind::real);
    return type_->size == sizeof(float) ? load<float>() : load<double>();
  }

  // Of a text, list, array or maybe.
  [[nodiscard]] int size() const {
    assert(type_->item != nullptr);
    if (type_->heap != nullptr) [[unlikely]]
      return type_->heap->size(data_);
    if (type_->kind == Type::Kind::array) return type_->capacity;
    return type_->kind == Type::Kind::maybe ? load<std::uint8_t>() : load<std::int32_t>();
  }
  Value operator[](int index) const {
    assert(type_->item != nullptr && index >= 0);
    const auto* items = type_->heap == nullptr
                            ? data_ + type_->items_offset
                            : static_cast<const std::byte*>(type_->heap->items(data_));
    return {*type_->item, items + index * type_->item->size};
  }
  [[nodiscard]] std::string_view text() const {
    return {reinterpret_cast<const char*>((*this)[0].data_), static_cast<std::size_t>(size())};
  }

  // Of a record.
  Value operator[](const Field& field) const { return {*field.type, data_ + field.offset}; }
  Value operator[](std::string_view name) const;

 private:
  template <class T>
  [[nodiscard]] T load() const {
    T number;
    std::memcpy(&number, data_, sizeof number);
    return number;
  }

  const Type* type_;
  const std::byte* data_;
};

// Owns an object of a Type, which starts with its default values.
class Object {
 public:
  explicit Object(const Type& type) : type_(&type), bytes_(type.size) { type.construct(data()); }
  explicit Object(Value value);
  Object(const Object& other) : Object(other.value()) {}
  Object(Object&& other) noexcept = default;
  Object& operator=(Object other) noexcept;
  ~Object();

  [[nodiscard]] const Type& type() const { return *type_; }
  [[nodiscard]] Value value() const { return {*type_, bytes_.data()}; }
  std::byte* data() { return bytes_.data(); }

 private:
  const Type* type_;
  std::vector<std::byte> bytes_;
};

// Gives a text, list or maybe `count` items, at most its capacity, with their default values, and
// returns the first. An array keeps its count.
std::byte* reset_items(const Type& type, std::byte* place, int count);

// Gives every random stream in the object other luck, which follows from its own and from `seed`.
void redraw_streams(Object& object, Seed seed);

struct Difference {
  std::string field;  // such as snakes[1].health
  std::string first;  // both as JSON
  std::string second;
};

// The fields in which two values of one type differ, in listed order, up to `limit` of them.
std::vector<Difference> differences(Value first, Value second, std::size_t limit);

}  // namespace agon
