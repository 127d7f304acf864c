#include "bots/action_json.h"

#include <simdjson.h>

#include <charconv>
#include <cmath>

#include "runtime/json.h"

namespace agon {
namespace {

// Takes only what is valid and spelt exactly. Each part of an action is one or two bytes.
bool read_exact(simdjson::dom::element json, const Type& type, const FieldNote& note,
                std::uint8_t* byte) {
  const auto store = [&](std::int64_t number) {
    byte[0] = static_cast<std::uint8_t>(number);
    if (type.size == 2) byte[1] = static_cast<std::uint8_t>(number >> 8);
    return Value(type, byte).integer() == number;
  };
  if (std::string_view word; json.get(word) == simdjson::SUCCESS) {
    const auto choice = std::ranges::find(type.choices, word);
    return choice != type.choices.end() && store(choice - type.choices.begin());
  }
  if (bool flag = false; json.get(flag) == simdjson::SUCCESS)
    return type.kind == Type::Kind::boolean && store(flag ? 1 : 0);
  if (std::int64_t number = 0; json.get(number) == simdjson::SUCCESS)
    return type.kind == Type::Kind::integer && number >= note.min && number <= note.max &&
           store(number);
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

// Whether the text starts with the escape of a UTF-16 code unit from `first` to `last`.
bool starts_with_escape(std::string_view text, unsigned first, unsigned last) {
  unsigned unit = 0;
  return text.size() >= 6 && text.starts_with("\\u") &&
         std::from_chars(&text[2], text.data() + 6, unit, 16).ptr == text.data() + 6 &&
         unit >= first && unit <= last;
}

// Whether the word is a number by JSON's grammar that may not fit in 64 bits.
bool is_huge_number(std::string_view word) {
  std::string_view rest = word;
  const auto take = [&](std::string_view letters, std::size_t most) {
    const std::size_t count = std::min({rest.find_first_not_of(letters), rest.size(), most});
    rest.remove_prefix(count);
    return count > 0;
  };
  const auto take_digits = [&] { return take("0123456789", rest.size()); };
  take("-", 1);
  if (!take("0", 1) && !take_digits()) return false;
  if (take(".", 1) && !take_digits()) return false;
  if (take("eE", 1)) {
    take("+-", 1);
    if (!take_digits()) return false;
  }
  return rest.empty() && std::abs(std::strtod(std::string(word).c_str(), nullptr)) >= 0x1p63;
}

// simdjson refuses two things that are valid JSON: half of a surrogate pair, which a bot makes by
// cutting a text in the middle of an emoji, and a number too large for it. This puts U+FFFD for the
// first, and for the second a number that is no part of any action. Invalid JSON stays invalid.
std::string within_parser_range(std::string_view text) {
  std::string mended;
  for (bool in_string = false; !text.empty();) {
    std::size_t size = 1;
    std::string_view replacement;
    if (text[0] == '"') {
      in_string = !in_string;
    } else if (!in_string) {
      size = std::clamp<std::size_t>(text.find_first_not_of("0123456789+-.eE"), 1, text.size());
      if (is_huge_number(text.substr(0, size))) replacement = "1e308";
    } else if (starts_with_escape(text, 0xD800, 0xDBFF) &&
               starts_with_escape(text.substr(6), 0xDC00, 0xDFFF)) {
      size = 12;
    } else if (starts_with_escape(text, 0xD800, 0xDFFF)) {
      size = 6;
      replacement = "\\uFFFD";
    } else if (text[0] == '\\' && text.size() > 1) {
      size = 2;
    }
    mended += replacement.empty() ? text.substr(0, size) : replacement;
    text.remove_prefix(size);
  }
  return mended;
}

}  // namespace

bool parse_reply(simdjson::dom::parser& parser, std::string_view text,
                 simdjson::dom::object& object) {
  const simdjson::error_code error = parser.parse(text.data(), text.size()).get(object);
  if (error == simdjson::SUCCESS) return true;
  const std::string mended = within_parser_range(text);
  return mended != text && parser.parse(mended).get(object) == simdjson::SUCCESS;
}

std::vector<Figure> figures_in(const simdjson::dom::object& reply) {
  std::vector<Figure> figures;
  for (const auto [key, value] : reply) {
    double number = 0;
    if (key == "action" || value.get(number) != simdjson::SUCCESS) continue;
    figures.push_back({std::string(key), number});
    if (figures.size() > Log::series_limit) break;
  }
  return figures;
}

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
