#include "runtime/json_writer.h"

#include <charconv>

#include "runtime/json.h"
#include "runtime/text.h"

namespace agon {
namespace {

// For the names of fields and choices, which need no escapes.
void append_quoted(fmt::memory_buffer& out, std::string_view name) {
  out.push_back('"');
  out.append(name);
  out.push_back('"');
}

void append_integer(fmt::memory_buffer& out, std::int64_t number) {
  constexpr std::size_t longest = 20;
  out.reserve(out.size() + longest);
  out.resize(std::to_chars(out.end(), out.end() + longest, number).ptr - out.data());
}

// Every item is followed by a comma; the last one gives way to the closing bracket.
void close_with(fmt::memory_buffer& out, char bracket) {
  if (out[out.size() - 1] == ',') out.resize(out.size() - 1);
  out.push_back(bracket);
}

void append_items(fmt::memory_buffer& out, Value items) {
  out.push_back('[');
  for (int index = 0, size = items.size(); index < size; ++index) {
    append_json(out, items[index]);
    out.push_back(',');
  }
  close_with(out, ']');
}

void append_record(fmt::memory_buffer& out, Value record) {
  const bool as_list = record.type().written_as_list;
  out.push_back(as_list ? '[' : '{');
  for (const Field& field : record.type().fields) {
    if (!field.note.shown_if.empty() && record[field.note.shown_if].integer() == 0) continue;
    if (!as_list) {
      append_quoted(out, field.name);
      out.push_back(':');
    }
    append_json(out, record[field]);
    out.push_back(',');
  }
  close_with(out, as_list ? ']' : '}');
}

}  // namespace

void append_json(fmt::memory_buffer& out, Value value) {
  using enum Type::Kind;
  using std::string_view;
  switch (value.type().kind) {
    case integer: return append_integer(out, value.integer());
    case boolean: return out.append(string_view(value.integer() != 0 ? "true" : "false"));
    case choice: return append_quoted(out, value.type().choices[value.integer()]);
    case bits:
    case stream: return append_quoted(out, hex(value.integer()));
    case text: return out.append(json_string(value.text()));
    case list:
    case array: return append_items(out, value);
    case maybe:
      return value.size() != 0 ? append_json(out, value[0]) : out.append(string_view("null"));
    case record: return append_record(out, value);
  }
}

std::string json_text(Value value) {
  fmt::memory_buffer out;
  append_json(out, value);
  return fmt::to_string(out);
}

}  // namespace agon
