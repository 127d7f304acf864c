#include "runtime/settings.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {
namespace {

Json typed_value(const Field& field, std::string_view text, const Path& folder) {
  if (field.note.from_file && !text.empty()) {
    const std::string_view noun = field.name.substr(0, field.name.find("_file"));
    return read_text(folder / text, fmt::format("a {} file", noun), field.type->capacity);
  }
  switch (field.type->kind) {
    case Type::Kind::integer:
      return parse_integer(field.name, text, field.note.min, field.note.max);
    case Type::Kind::boolean:
      return choose(field.name, text, name_list("false", "true", "0", "1")) % 2 == 1;
    case Type::Kind::choice:
      return field.type->choices[choose(field.name, text, field.type->choices)];
    case Type::Kind::real: return parse_real(field.name, text);
    case Type::Kind::text: return text;
    default: return parse_json(text);
  }
}

}  // namespace

void assign(Object& object, std::string_view assignment, std::string_view kind,
            const Path& folder) {
  const std::size_t equals = assignment.find('=');
  const Field& field =
      choose_named(kind, trimmed(assignment.substr(0, equals)), object.type().fields);
  if (equals == std::string_view::npos) {
    throw bad_input("the {} {} has no value. Write {}={}.", kind, field.name, field.name,
                    typed_text(object.value()[field]));
  }
  Json change;
  change[std::string(field.name)] =
      typed_value(field, trimmed(assignment.substr(equals + 1)), folder);
  read_json(change, object, kind);
}

std::string typed_text(Value value) {
  if (value.type().kind == Type::Kind::text) return std::string(value.text());
  if (value.type().kind == Type::Kind::choice)
    return std::string(value.type().choices[value.integer()]);
  return json_text(value);
}

std::string accepted_values(const Field& field) {
  if (field.note.from_file) return "a file";
  switch (field.type->kind) {
    case Type::Kind::integer:
      if (field.note.max == FieldNote{}.max) return "a whole number";
      return fmt::format("{}..{}", field.note.min, field.note.max);
    case Type::Kind::real:
      if (field.note.max == FieldNote{}.max) return "a number";
      return fmt::format("{}.0..{}.0", field.note.min, field.note.max);
    case Type::Kind::boolean: return "true, false";
    case Type::Kind::choice: return fmt::format("{}", fmt::join(field.type->choices, ", "));
    case Type::Kind::text: return "text";
    default: return "JSON";
  }
}

}  // namespace agon
