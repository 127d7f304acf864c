#include "games/battlesnake/saved_json.h"

#include <algorithm>

#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/text.h"
#include "sim/battlesnake/layout.h"

namespace agon::battlesnake {
namespace {

constexpr std::size_t value_limit_bytes = 64 * mebibyte;
// A head can be one cell off the board, and snail_mode lists hazards a board's height above it.
constexpr int lowest_coordinate = -1;
constexpr int highest_coordinate = 2 * max_side - 1;

bool same_key(std::string_view written, std::string_view wanted) {
  const auto small = [](char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 32 : letter;
  };
  for (const char letter : written) {
    if (letter == '_') continue;
    if (wanted.empty() || small(letter) != small(wanted[0])) return false;
    wanted.remove_prefix(1);
  }
  return wanted.empty();
}

std::optional<simdjson::dom::key_value_pair> entry_of(simdjson::dom::element value,
                                                      std::string_view key) {
  if (!value.is_object()) return std::nullopt;
  for (const simdjson::dom::key_value_pair entry : simdjson::dom::object(value)) {
    if (same_key(entry.key, key) && !entry.value.is_null()) return entry;
  }
  return std::nullopt;
}

// The length of the object or list that the text begins with, on however many lines it stands.
std::size_t value_size(std::string_view text) {
  if (!text.starts_with('{') && !text.starts_with('[')) {
    throw bad_input("'{}' is not a JSON object. {}", excerpt(text, 20), expected_files);
  }
  int depth = 0;
  bool quoted = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (index >= value_limit_bytes) {
      throw bad_input("the object is over {} MiB. {}", value_limit_bytes / mebibyte,
                      expected_files);
    }
    const char letter = text[index];
    if (letter == '"') {
      quoted = !quoted;
    } else if (quoted) {
      if (letter == '\\') ++index;
    } else if (letter == '{' || letter == '[') {
      ++depth;
    } else if ((letter == '}' || letter == ']') && --depth == 0) {
      return index + 1;
    }
  }
  throw bad_input("the JSON object that starts here is not closed. Copy the file again.");
}

}  // namespace

std::optional<Node> Node::find(std::string_view key) const {
  const auto entry = entry_of(value_, key);
  if (!entry) return std::nullopt;
  return Node(entry->value, path_to(entry->key));
}

Node Node::operator[](std::string_view key) const {
  require(value_.is_object(), "an object");
  if (std::optional<Node> found = find(key)) return *found;
  throw bad_input("{} is missing. {}", path_to(key), expected_files);
}

std::vector<Node> Node::items(int limit) const {
  require(value_.is_array(), "a list");
  std::vector<Node> nodes;
  for (const simdjson::dom::element item : simdjson::dom::array(value_)) {
    if (std::ssize(nodes) == limit) {
      throw bad_input("{} has over {} items.", path_.empty() ? "the list" : path_, limit);
    }
    nodes.emplace_back(item, fmt::format("{}[{}]", path_, nodes.size()));
  }
  return nodes;
}

std::vector<Cell> Node::cells(int limit) const {
  require(value_.is_array(), "a list");
  std::vector<Cell> cells;
  for (const simdjson::dom::element item : simdjson::dom::array(value_)) {
    if (std::ssize(cells) == limit) throw bad_input("{} has over {} items.", path_, limit);
    // Cells are most of a file, so a path is spelt out only for one that is wrong.
    const auto coordinate = [&](std::string_view axis) {
      const auto entry = entry_of(item, axis);
      const std::int64_t number =
          entry && entry->value.is_int64() ? std::int64_t(entry->value) : highest_coordinate + 1;
      if (number >= lowest_coordinate && number <= highest_coordinate)
        return static_cast<int>(number);
      return Node(item, fmt::format("{}[{}]", path_, cells.size()))[axis].integer(0, max_side - 1);
    };
    const int x = coordinate("x");
    cells.push_back(cell_at(x, coordinate("y")));
  }
  return cells;
}

int Node::integer(int min, int max) const {
  return static_cast<int>(parse_integer(path_, simdjson::minify(value_), min, max));
}

std::string Node::text() const {
  require(value_.is_string(), "a string");
  return word();
}

std::string Node::text_at(std::string_view key) const {
  const std::optional<Node> found = find(key);
  return found ? found->word() : "";
}

std::string Node::word() const {
  return value_.is_string() ? std::string(std::string_view(value_)) : simdjson::minify(value_);
}

std::string Node::path_to(std::string_view key) const {
  return path_.empty() ? std::string(key) : fmt::format("{}.{}", path_, key);
}

void Node::require(bool holds, std::string_view kind) const {
  if (holds) return;
  throw bad_input("{} is {}, but must be {}.", path_, excerpt(simdjson::minify(value_)), kind);
}

JsonValues::JsonValues(std::string_view text) : text_(text), rest_(trimmed(text)), here_(rest_) {}

std::optional<Node> JsonValues::next() {
  if (rest_.empty()) return std::nullopt;
  here_ = rest_;
  const std::size_t size = value_size(rest_);
  simdjson::dom::element value;
  if (const simdjson::error_code error = parser_.parse(rest_.data(), size).get(value)) {
    throw bad_input("the object that starts here is not valid JSON: {}",
                    simdjson::error_message(error));
  }
  rest_ = trimmed(rest_.substr(size));
  if (rest_.starts_with(',')) rest_ = trimmed(rest_.substr(1));
  return Node(value, "");
}

std::ptrdiff_t JsonValues::line() const {
  return here_.empty() ? 1 : 1 + std::count(text_.data(), here_.data(), '\n');
}

}  // namespace agon::battlesnake
