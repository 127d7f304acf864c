#pragma once

#include <deque>
#include <map>
#include <optional>

#include "runtime/json.h"

// A type's field names as JSON, so that a baseline can be read whatever has become of its game.
namespace agon {

// The most items seen in each type of list on the heap. Such a list has no capacity of its own, so
// a schema gives it this one.
using ListLengths = std::map<const Type*, int>;
void note_lengths(Value value, ListLengths& longest);

Json schema_of(const Type& type, const ListLengths& longest = {});

// The type that a schema describes.
class StoredType {
 public:
  // Throws bad input, or a Json::exception, for anything but a schema.
  explicit StoredType(const Json& schema) : root_(&read(schema)) {}
  StoredType(const StoredType&) = delete;

  [[nodiscard]] const Type& type() const { return *root_; }

 private:
  const Type& read(const Json& schema);
  void read_fields(const Json& fields, Type& type);
  std::string_view keep(const Json& name);

  std::deque<std::string> names_;
  std::deque<Type> types_;
  const Type* root_;
};

// Says how the new type differs from the old, such as "has gained the field
// `snakes[].age`". Widths and capacities play no part, and choices may be added at the end.
std::optional<std::string> first_change(const Type& old_type, const Type& new_type);

}  // namespace agon
