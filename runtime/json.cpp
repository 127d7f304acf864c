#include "runtime/json.h"

#include <nlohmann/json.hpp>

#include <charconv>

#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::size_t size_limit = 32 * mebibyte;
constexpr int key_limit = 1000;

// Where a value sits. The path is spelt out only for an error.
struct Place {
  const Place* parent;
  std::string_view name;
  int index = -1;

  [[nodiscard]] std::string path() const {
    if (parent == nullptr) return std::string(name);
    return index < 0 ? fmt::format("{}.{}", parent->path(), name)
                     : fmt::format("{}[{}]", parent->path(), index);
  }
};

void read(const Json& json, const Type& type, std::byte* data, const FieldNote& note,
          const Place& place);

void require(bool fits, const Json& json, const Place& place, std::string_view expected) {
  if (fits) return;
  throw bad_input("{} is {}, but must be {}.", place.path(), excerpt(json_text(json)), expected);
}

std::int64_t read_integer(const Json& json, const Type& type, const FieldNote& note,
                          const Place& place) {
  const std::size_t value_bits = 8 * type.size - (type.is_signed ? 1 : 0);
  const auto largest = static_cast<std::int64_t>((std::uint64_t{1} << value_bits) - 1);
  const std::int64_t min = std::max(note.min, type.is_signed ? -largest - 1 : 0);
  const std::int64_t max = std::min(note.max, largest);
  if (json.is_number_integer()) {
    const auto number = json.get<std::int64_t>();
    const bool wrapped = json.is_number_unsigned() && number < 0;
    if (!wrapped && number >= min && number <= max) return number;
  }
  return parse_integer(place.path(), json_text(json), min, max);
}

std::int64_t read_choice(const Json& json, const Type& type, const Place& place) {
  const std::string word = json.is_string() ? json.get<std::string>() : json_text(json);
  const auto exact = std::ranges::find(type.choices, word);
  if (exact != type.choices.end()) return exact - type.choices.begin();
  return static_cast<std::int64_t>(choose(place.path(), word, type.choices));
}

std::int64_t read_bits(const Json& json, const Place& place) {
  const std::string digits = json.is_string() ? json.get<std::string>() : "";
  const char* end = digits.data() + digits.size();
  std::uint64_t bits = 0;
  const bool whole =
      digits.size() == 16 && std::from_chars(digits.data(), end, bits, 16).ptr == end;
  require(whole, json, place, "a string of 16 hex digits");
  return static_cast<std::int64_t>(bits);
}

void store(std::byte* data, std::size_t size, std::int64_t number) {
  std::memcpy(data, &number, size);
}

void read_real(const Json& json, const Type& type, std::byte* data, const FieldNote& note,
               const Place& place) {
  // JSON has no numbers for these, so they are written as words.
  const bool is_word = json == "nan" || json == "-nan" || json == "inf" || json == "-inf";
  require(json.is_number() || is_word, json, place, "a number");
  const double number = is_word ? std::stod(json.get<std::string>()) : json.get<double>();
  const bool has_min = note.min != FieldNote{}.min;
  const bool has_max = note.max != FieldNote{}.max;
  if (has_min && !(number >= static_cast<double>(note.min)))
    require(false, json, place, fmt::format("{} or more", note.min));
  if (has_max && !(number <= static_cast<double>(note.max)))
    require(false, json, place, fmt::format("{} or less", note.max));
  if (type.size == sizeof(double))
    return store(data, type.size, std::bit_cast<std::int64_t>(number));
  require(is_word || std::abs(number) < 0x1.ffffffp127, json, place, "within the range of a float");
  store(data, type.size, std::bit_cast<std::uint32_t>(static_cast<float>(number)));
}

std::byte* make_room(const Type& type, std::byte* data, std::size_t count, const Place& place) {
  const bool exact = type.kind == Type::Kind::array;
  const auto capacity = static_cast<std::size_t>(type.capacity);
  if (count > capacity || (exact && count != capacity)) {
    throw bad_input("{} has a length of {}, but must have {} {}.", place.path(), count,
                    exact ? "exactly" : "at most", capacity);
  }
  return reset_items(type, data, static_cast<int>(count));
}

void read_string(const Json& json, const Type& type, std::byte* data, const Place& place) {
  require(json.is_string(), json, place, "a string");
  const auto& text = json.get_ref<const std::string&>();
  std::ranges::copy(text, reinterpret_cast<char*>(make_room(type, data, text.size(), place)));
}

void read_items(const Json& json, const Type& type, std::byte* data, const FieldNote& note,
                const Place& place) {
  require(json.is_array(), json, place, "a list");
  std::byte* items = make_room(type, data, json.size(), place);
  for (std::size_t index = 0; index < json.size(); ++index) {
    read(json[index], *type.item, items + index * type.item->size, note,
         {&place, "", static_cast<int>(index)});
  }
}

// A key may be in any letter case, so another key of its object can name the same field.
const Field& field_named(const std::string& key, const Json& object, const Type& type,
                         const Place& place) {
  const auto exact = std::ranges::find(type.fields, key, &Field::name);
  if (exact != type.fields.end()) return *exact;
  const Field& field = choose_named(place.path() + " key", key, type.fields);
  for (const auto& other : object.items()) {
    if (other.key() != key && same_name(other.key(), key))
      throw bad_input("{} is given twice. Delete one.", Place{&place, field.name}.path());
  }
  return field;
}

void read_record(const Json& json, const Type& type, std::byte* data, const Place& place) {
  const auto read_field = [&](const Json& part, const Field& field) {
    read(part, *field.type, data + field.offset, field.note, {&place, field.name});
  };
  if (type.written_as_list) {
    if (!json.is_array() || json.size() != type.fields.size()) {
      require(false, json, place, fmt::format("a list of {} values", type.fields.size()));
    }
    for (std::size_t i = 0; i < json.size(); ++i) read_field(json[i], type.fields[i]);
    return;
  }
  require(json.is_object(), json, place, "an object");
  for (const auto& entry : json.items()) {
    read_field(entry.value(), field_named(entry.key(), json, type, place));
  }
}

void read(const Json& json, const Type& type, std::byte* data, const FieldNote& note,
          const Place& place) {
  using enum Type::Kind;
  switch (type.kind) {
    case integer: return store(data, type.size, read_integer(json, type, note, place));
    case real: return read_real(json, type, data, note, place);
    case boolean:
      require(json.is_boolean(), json, place, "true or false");
      return store(data, 1, json.get<bool>() ? 1 : 0);
    case choice: return store(data, type.size, read_choice(json, type, place));
    case bits:
    case stream: return store(data, type.size, read_bits(json, place));
    case text: return read_string(json, type, data, place);
    case list:
    case array: return read_items(json, type, data, note, place);
    case maybe:
      store(data, 1, json.is_null() ? 0 : 1);
      if (!json.is_null()) read(json, *type.item, data + type.items_offset, note, place);
      return;
    case record: return read_record(json, type, data, place);
  }
}

void require_size(std::size_t bytes) {
  if (bytes > size_limit) throw bad_input("the JSON is over {} MiB.", size_limit / mebibyte);
}

// Done before parsing, which looks through an object's keys for each new one. With a callback to
// check these, it would look through a list's items in the same way.
void require_within_limits(std::string_view text) {
  std::size_t unquoted = 0;
  std::vector<int> keys;  // of each list and object that is open
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (!quoted) require_size(++unquoted);
    if (letter == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (letter == '\\') ++at;
    } else if (letter == '[' || letter == '{') {
      if (std::ssize(keys) == json_depth_limit)
        throw bad_input("the JSON nests more than {} deep.", json_depth_limit);
      keys.push_back(0);
    } else if (!keys.empty() && (letter == ']' || letter == '}')) {
      keys.pop_back();
    } else if (!keys.empty() && letter == ':' && ++keys.back() > key_limit) {
      throw bad_input("an object in the JSON has more than {} keys.", key_limit);
    }
  }
}

}  // namespace

Json parse_json(std::string_view text) {
  require_size(text.size());
  return parse_json_with_logs(text);
}

Json parse_json_with_logs(std::string_view text) {
  require_within_limits(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw bad_input("not valid JSON: {}", excerpt(message.substr(message.find("] ") + 2), 200));
  }
}

std::string json_text(const Json& json) {
  const std::string text = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  // JSON allows the controls from U+007F to U+009F in a string, but a terminal would obey them.
  std::string escaped;
  escaped.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool two_bytes = text[at] == '\xC2' && static_cast<std::uint8_t>(text[at + 1]) < 0xA0;
    if (two_bytes || text[at] == '\x7F') {
      at += two_bytes ? 1 : 0;
      escaped += fmt::format("\\u{:04x}", static_cast<std::uint8_t>(text[at]));
    } else {
      escaped += text[at];
    }
  }
  return escaped;
}

std::string json_string(std::string_view text) { return json_text(Json(text)); }

bool has_key(const Json& json, std::string_view key) {
  if (!json.is_object()) return false;
  return std::ranges::any_of(json.get_ref<const Json::object_t&>(),
                             [&](const auto& entry) { return same_name(entry.first, key); });
}

Json with_known_keys(Json object, std::span<const std::string_view> keys) {
  Json known = Json::object();
  std::vector<bool> given(keys.size());
  for (const auto& entry : object.items()) {
    known[std::string(keys[choose_once("key", entry.key(), keys, given)])] =
        std::move(entry.value());
  }
  return known;
}

void read_json(const Json& json, Object& into, std::string_view what) {
  read(json, into.type(), into.data(), {}, {nullptr, what});
}

Object parse_object(const Type& type, std::string_view text, std::string_view what) {
  Object object(type);
  read_json(parse_json(text), object, what);
  return object;
}

}  // namespace agon
