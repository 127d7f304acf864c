#include "runtime/json_writer.h"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "runtime/json.h"
#include "runtime/text.h"

namespace agon {
namespace {

// Writes through a pointer of its own, which is far quicker than a call to the buffer for each
// character. Every value is followed by a comma; the last in a list gives way to the bracket.
class Writer {
 public:
  explicit Writer(fmt::memory_buffer& out) : out_(out) {}

  char* value(char* at, Value value) {
    if (value.type().kind != Type::Kind::integer) return other(at, value);
    at = with_room(at, 0);
    const std::int64_t number = value.integer();
    if (number >= 0 && number < 100) {
      // Most are coordinates, whose count of digits a branch would often guess wrong.
      *at = static_cast<char>('0' + number / 10);
      at += number >= 10 ? 1 : 0;
      *at++ = static_cast<char>('0' + number % 10);
    } else {
      at = fmt::format_to(at, FMT_COMPILE("{}"), number);
    }
    *at++ = ',';
    return at;
  }

 private:
  // Holds any number, or the punctuation around any text.
  static constexpr std::size_t margin = 32;

  [[gnu::always_inline]] char* with_room(char* at, std::size_t size) {
    const std::size_t used = at - out_.data();
    return used + size + margin <= out_.capacity() ? at : grow(used, size);
  }

  [[gnu::noinline]] char* grow(std::size_t used, std::size_t size) {
    out_.resize(used);
    out_.reserve(used + size + margin);
    return out_.end();
  }

  char* plain(char* at, std::string_view text) {
    at = std::ranges::copy(text, with_room(at, text.size())).out;
    *at++ = ',';
    return at;
  }

  // For text that needs no escapes, such as the names of fields and choices.
  char* quoted(char* at, std::string_view name, char after) {
    at = with_room(at, name.size());
    *at++ = '"';
    at = std::ranges::copy(name, at).out;
    *at++ = '"';
    *at++ = after;
    return at;
  }

  char* string(char* at, std::string_view text) {
    const auto is_plain = [](unsigned char letter) {
      return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    return std::ranges::all_of(text, is_plain) ? quoted(at, text, ',')
                                               : plain(at, json_string(text));
  }

  char* open(char* at, char bracket) {
    at = with_room(at, 0);
    *at++ = bracket;
    return at;
  }

  char* close(char* at, char bracket) {
    at = open(at[-1] == ',' ? at - 1 : at, bracket);
    *at++ = ',';
    return at;
  }

  // Such as a cell: the commonest item of all.
  char* tuple(char* at, Value record) {
    at = open(at, '[');
    for (const Field& field : record.type().fields) at = value(at, record[field]);
    return close(at, ']');
  }

  char* items(char* at, Value list) {
    const bool tuples = list.type().item->written_as_list;
    at = open(at, '[');
    for (int index = 0, size = list.size(); index < size; ++index) {
      at = tuples ? tuple(at, list[index]) : value(at, list[index]);
    }
    return close(at, ']');
  }

  char* object(char* at, Value record) {
    at = open(at, '{');
    for (const Field& field : record.type().fields) {
      if (!field.note.shown_if.empty() && record[field.note.shown_if].integer() == 0) continue;
      if (field.note.added_later && record[field].size() == 0) continue;
      at = value(quoted(at, field.name, ':'), record[field]);
    }
    return close(at, '}');
  }

  // The shortest digits that give the same number back. They always have a point or an exponent, so
  // that -0.0 keeps its sign.
  char* real_number(char* at, Value value) {
    const double number = value.real();
    std::string digits = value.type().size == sizeof(float)
                             ? fmt::to_string(static_cast<float>(number))
                             : fmt::to_string(number);
    if (!std::isfinite(number)) return quoted(at, digits, ',');
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return plain(at, digits);
  }

  char* other(char* at, Value item) {
    using enum Type::Kind;
    const Type& type = item.type();
    if (type.kind == list || type.kind == array) return items(at, item);
    if (type.kind == record) return type.written_as_list ? tuple(at, item) : object(at, item);
    switch (type.kind) {
      case boolean: return plain(at, item.integer() != 0 ? "true" : "false");
      case choice: return quoted(at, type.choices[item.integer()], ',');
      case real: return real_number(at, item);
      case text: return string(at, item.text());
      case maybe: return item.size() != 0 ? value(at, item[0]) : plain(at, "null");
      default: return quoted(at, hex(item.integer()), ',');
    }
  }

  fmt::memory_buffer& out_;
};

}  // namespace

void append_json(fmt::memory_buffer& out, Value value) {
  const char* comma = Writer(out).value(out.end(), value) - 1;
  out.resize(comma - out.data());
}

std::string json_text(Value value) {
  fmt::memory_buffer out;
  append_json(out, value);
  return fmt::to_string(out);
}

Json json_of(Value value) { return parse_json(json_text(value)); }

}  // namespace agon
