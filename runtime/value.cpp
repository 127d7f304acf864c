#include "runtime/value.h"

#include "runtime/text.h"

namespace agon {
namespace {

// The value is part of an Object, which may be written.
void redraw(Value value, Seed seed) {
  const Type& type = value.type();
  if (type.kind == Type::Kind::stream)
    const_cast<Stream&>(value.as<Stream>()) = value.as<Stream>().split(seed);
  for (const Field& field : type.fields) redraw(value[field], seed);
  if (type.item == nullptr || !type.item->holds(Type::Kind::stream)) return;
  for (int index = 0; index < value.size(); ++index) redraw(value[index], seed);
}

}  // namespace

bool Type::holds(Kind part) const {
  return kind == part || (item != nullptr && item->holds(part)) ||
         std::ranges::any_of(fields, [&](const Field& field) { return field.type->holds(part); });
}

Object::Object(Value value)
    : type_(&value.type()), bytes_(value.data(), value.data() + value.type().size) {
  if (!type_->is_plain()) type_->copy(data(), value.data());
}

Object& Object::operator=(Object other) noexcept {
  std::swap(type_, other.type_);
  bytes_.swap(other.bytes_);
  return *this;
}

Object::~Object() {
  if (!type_->is_plain() && !bytes_.empty()) type_->destroy(data());
}

std::byte* reset_items(const Type& type, std::byte* place, int count) {
  assert(count >= 0 && count <= type.capacity);
  if (type.heap != nullptr) {
    type.heap->resize(place, count);
  } else if (type.kind != Type::Kind::array) {
    std::memcpy(place, &count, type.kind == Type::Kind::maybe ? sizeof(bool) : sizeof count);
  }
  auto* first = const_cast<std::byte*>(Value(type, place)[0].data());
  for (int index = 0; index < count; ++index) {
    if (!type.item->is_plain()) type.item->destroy(first + index * type.item->size);
    type.item->construct(first + index * type.item->size);
  }
  return first;
}

void redraw_streams(Object& object, Seed seed) { redraw(object.value(), seed); }

Value Value::operator[](std::string_view name) const {
  const auto field = std::ranges::find(type_->fields, name, &Field::name);
  return (
      *this)[field != type_->fields.end() ? *field : choose_named("field", name, type_->fields)];
}

}  // namespace agon
