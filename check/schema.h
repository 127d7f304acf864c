#pragma once

#include <deque>
#include <optional>

#include "runtime/json.h"

// A type's field names as JSON, so that a baseline can be read whatever has become of its game.
namespace agon {

Json schema_of(const Type& type);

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

// Says why values of the old type cannot be compared with the new, such as "has gained the field
// `snakes[].age`". Widths and capacities play no part, and choices may be added at the end.
std::optional<std::string> first_change(const Type& old_type, const Type& new_type);

}  // namespace agon
