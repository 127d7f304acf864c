#include "bots/action_json.h"

#include <simdjson.h>

#include "runtime/json.h"

namespace agon {
namespace {

// Takes only what is valid and spelt exactly. Each part of an action is one byte.
bool read_exact(simdjson::dom::element json, const Type& type, const FieldNote& note,
                std::uint8_t* byte) {
  if (std::string_view word; json.get(word) == simdjson::SUCCESS) {
    const auto choice = std::ranges::find(type.choices, word);
    *byte = choice - type.choices.begin();
    return choice != type.choices.end();
  }
  if (bool flag = false; json.get(flag) == simdjson::SUCCESS) {
    *byte = flag ? 1 : 0;
    return type.kind == Type::Kind::boolean;
  }
  if (std::int64_t number = 0; json.get(number) == simdjson::SUCCESS) {
    *byte = number;
    return type.kind == Type::Kind::integer && number == *byte && number >= note.min &&
           number <= note.max;
  }
  simdjson::dom::object object;
  if (json.get(object) != simdjson::SUCCESS) return false;
  for (const auto [key, part] : object) {
    const auto field = std::ranges::find(type.fields, key, &Field::name);
    if (field == type.fields.end()) return false;
    if (!read_exact(part, *field->type, field->note, byte + field->offset)) return false;
  }
  return type.kind == Type::Kind::record && !type.written_as_list;
}

// Several times slower, but takes any letter case and says what is wrong.
ActionBits parse_leniently(const Type& type, std::string_view text) {
  ActionBits bits = 0;
  std::memcpy(&bits, parse_object(type, text, "action").data(), type.size);
  return bits;
}

}  // namespace

ActionBits read_action(const Type& type, const simdjson::dom::element& json) {
  ActionBits bits = 0;
  type.construct(&bits);
  if (read_exact(json, type, {}, reinterpret_cast<std::uint8_t*>(&bits))) return bits;
  return parse_leniently(type, simdjson::minify(json));
}

ActionBits parse_action(const Type& type, std::string_view text) {
  thread_local simdjson::dom::parser parser;
  simdjson::dom::element json;
  if (parser.parse(text.data(), text.size()).get(json) == simdjson::SUCCESS)
    return read_action(type, json);
  return parse_leniently(type, text);
}

}  // namespace agon
