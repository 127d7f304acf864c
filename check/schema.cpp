#include "check/schema.h"

#include <nlohmann/json.hpp>

#include "check/bytes.h"
#include "runtime/files.h"
#include "runtime/json_number.h"
#include "runtime/text.h"

namespace agon {
namespace {

using enum Type::Kind;

// In the order of Type::Kind.
constexpr auto kind_names = name_list("integer", "boolean", "choice", "bits", "stream", "text",
                                      "list", "array", "maybe", "record", "real");
constexpr std::size_t size_limit = 256 * mebibyte;

void require(bool holds) {
  if (!holds) throw damaged_baseline("its list of fields makes no sense");
}

std::optional<std::string> change_at(const std::string& path, const Type& was, const Type& now);

std::optional<std::string> change_in_fields(const std::string& path, const Type& was,
                                            const Type& now) {
  const auto path_of = [&](const Field& field) {
    return fmt::format("{}{}{}", path, path.empty() ? "" : ".", field.name);
  };
  for (const Field& field : now.fields) {
    if (!field.note.added_later && std::ranges::count(was.fields, field.name, &Field::name) == 0)
      return fmt::format("has gained the field `{}`", path_of(field));
  }
  for (std::size_t index = 0; index < was.fields.size(); ++index) {
    const Field& field = was.fields[index];
    if (std::ranges::count(now.fields, field.name, &Field::name) == 0)
      return fmt::format("has lost the field `{}`", path_of(field));
    if (index >= now.fields.size() || now.fields[index].name != field.name)
      return fmt::format("lists the field `{}` in another place", path_of(field));
    if (auto change = change_at(path_of(field), *field.type, *now.fields[index].type))
      return change;
  }
  return std::nullopt;
}

std::optional<std::string> change_at(const std::string& path, const Type& was, const Type& now) {
  const bool choices_kept =
      std::ranges::mismatch(was.choices, now.choices).in1 == was.choices.end();
  if (was.kind != now.kind || (was.kind == real && was.size != now.size) || !choices_kept ||
      (was.kind == array && was.capacity != now.capacity))
    return path.empty() ? "has another type" : fmt::format("has another type for `{}`", path);
  if (was.item != nullptr)
    return change_at(was.kind == maybe ? path : path + "[]", *was.item, *now.item);
  return change_in_fields(path, was, now);
}

}  // namespace

void note_lengths(Value value, ListLengths& longest) {
  const Type& type = value.type();
  if (type.is_plain()) return;
  for (const Field& field : type.fields) note_lengths(value[field], longest);
  if (type.heap != nullptr) longest[&type] = std::max(longest[&type], value.size());
  for (int index = 0; type.item != nullptr && index < value.size(); ++index)
    note_lengths(value[index], longest);
}

Json schema_of(const Type& type, const ListLengths& longest) {
  Json schema{{"kind", kind_names[static_cast<std::size_t>(type.kind)]}};
  if (type.kind == choice) schema["choices"] = type.choices;
  if (type.item != nullptr) schema["capacity"] = type.capacity;
  if (type.heap != nullptr) schema["capacity"] = longest.contains(&type) ? longest.at(&type) : 0;
  if (type.kind == real) schema["size"] = type.size;
  if (type.item != nullptr && type.kind != text) schema["item"] = schema_of(*type.item, longest);
  if (type.written_as_list) schema["written_as_list"] = true;
  if (type.kind == record) schema["fields"] = Json::object();
  for (const Field& field : type.fields) {
    Json& listed = schema["fields"][std::string(field.name)] = schema_of(*field.type, longest);
    if (!field.note.shown_if.empty()) listed["shown_if"] = field.note.shown_if;
    if (field.note.added_later) listed["added_later"] = true;
  }
  return schema;
}

const Type& StoredType::read(const Json& schema) {
  const auto* const kind = std::ranges::find(kind_names, schema.at("kind").get<std::string>());
  require(kind != kind_names.end());
  // Every number gets eight bytes, and so does the count of a list.
  Type& type = types_.emplace_back(Type{.kind = static_cast<Type::Kind>(kind - kind_names.begin()),
                                        .size = sizeof(std::int64_t),
                                        .construct = [](void* /*place*/) {}});
  if (type.kind == choice) {
    for (const Json& name : schema.at("choices")) type.choices.push_back(keep(name));
  } else if (type.kind == real) {
    if (schema.at("size") == sizeof(float)) type.size = sizeof(float);
  } else if (type.kind == record) {
    type.written_as_list = schema.value("written_as_list", false);
    read_fields(schema.at("fields"), type);
  } else if (type.kind == text || type.kind == list || type.kind == array || type.kind == maybe) {
    type.item = type.kind == text ? &type_of<char>() : &read(schema.at("item"));
    type.capacity = type.kind == maybe ? 1 : whole_number_at(schema, "capacity");
    require(type.capacity >= 0);
    type.items_offset = type.size;
    type.size += type.capacity * type.item->size;
  }
  require(type.size <= size_limit);
  return type;
}

void StoredType::read_fields(const Json& fields, Type& type) {
  for (const auto& entry : fields.items()) {
    const FieldNote note{.shown_if = keep(entry.value().value("shown_if", "")),
                         .added_later = entry.value().value("added_later", false)};
    type.fields.push_back({keep(entry.key()), &read(entry.value()), type.size, note});
    type.size += type.fields.back().type->size;
  }
  for (const Field& field : type.fields) {
    require(!field.note.added_later || field.type->kind == list);
    require(field.note.shown_if.empty() ||
            std::ranges::count(type.fields, field.note.shown_if, &Field::name) > 0);
  }
}

// Names are written into JSON and to terminals as they are.
std::string_view StoredType::keep(const Json& name) {
  const std::string& kept = names_.emplace_back(name.get<std::string>());
  require(printable(kept) == kept && kept.find_first_of("\"\\") == std::string::npos);
  return kept;
}

std::optional<std::string> first_change(const Type& old_type, const Type& new_type) {
  return change_at("", old_type, new_type);
}

}  // namespace agon
