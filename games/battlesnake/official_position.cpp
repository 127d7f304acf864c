#include <simdjson.h>

#include "games/battlesnake/official.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"
#include "runtime/settings.h"
#include "runtime/text.h"
#include "sim/battlesnake/snapshot.h"

namespace agon::battlesnake {
namespace {

constexpr std::size_t object_limit_bytes = 8 * mebibyte;
constexpr std::string_view expected =
    "Expected a request body of the Battlesnake API, an official log or a replay.";

// A JSON value that knows where it stands, for errors.
class Node {
 public:
  Node(simdjson::dom::element value, std::string path) : value_(value), path_(std::move(path)) {}

  // `pointer` is a key, or several with slashes between them. Null counts as missing.
  [[nodiscard]] std::optional<Node> find(std::string pointer) const {
    simdjson::dom::element found;
    const bool missing = value_.at_pointer("/" + pointer).get(found) != simdjson::SUCCESS;
    if (missing || found.is_null()) return std::nullopt;
    std::ranges::replace(pointer, '/', '.');
    return Node(found, path_to(pointer));
  }

  Node operator[](const std::string& key) const {
    require(value_.is_object(), "an object");
    if (std::optional<Node> found = find(key)) return *found;
    throw bad_input("{} is missing. {}", path_to(key), expected);
  }

  [[nodiscard]] std::vector<Node> items(int limit) const {
    require(value_.is_array(), "a list");
    std::vector<Node> nodes;
    for (const simdjson::dom::element item : simdjson::dom::array(value_)) {
      if (std::ssize(nodes) == limit) throw bad_input("{} has over {} items.", path_, limit);
      nodes.emplace_back(item, fmt::format("{}[{}]", path_, nodes.size()));
    }
    return nodes;
  }

  [[nodiscard]] int integer(int min, int max) const {
    return static_cast<int>(parse_integer(path_, json(), min, max));
  }

  [[nodiscard]] std::string text() const {
    require(value_.is_string(), "a string");
    return std::string(std::string_view(value_));
  }

  [[nodiscard]] std::string json() const { return simdjson::minify(value_); }

 private:
  [[nodiscard]] std::string path_to(const std::string& key) const {
    return path_.empty() ? key : path_ + "." + key;
  }

  void require(bool holds, std::string_view kind) const {
    if (!holds) throw bad_input("{} is {}, but must be {}.", path_, excerpt(json()), kind);
  }

  simdjson::dom::element value_;
  std::string path_;
};

// The length of the object that the text begins with, on however many lines it stands.
std::size_t object_size(std::string_view text) {
  if (!text.starts_with('{')) {
    throw bad_input("'{}' is not a JSON object. {}", excerpt(text, 20), expected);
  }
  int depth = 0;
  bool quoted = false;
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (index >= object_limit_bytes) {
      throw bad_input("the object is over {} MiB. {}", object_limit_bytes / mebibyte, expected);
    }
    const char letter = text[index];
    if (letter == '"') quoted = !quoted;
    if (quoted && letter == '\\') ++index;
    if (!quoted && letter == '{') ++depth;
    if (!quoted && letter == '}' && --depth == 0) return index + 1;
  }
  throw bad_input("the JSON object that starts here is not closed. Copy the file again.");
}

// Takes one object off the front of the text. It is valid until the parser's next use.
Node take_object(std::string_view& text, simdjson::dom::parser& parser) {
  const std::size_t size = object_size(text);
  simdjson::dom::element object;
  if (const simdjson::error_code error = parser.parse(text.data(), size).get(object)) {
    throw bad_input("the object that starts here is not valid JSON: {}",
                    simdjson::error_message(error));
  }
  text = trimmed(text.substr(size));
  return {object, ""};
}

template <int Capacity>
void read_cells(const std::optional<Node>& list, FixedVector<Cell, Capacity>& cells) {
  if (!list) return;
  for (const Node& cell : list->items(Capacity)) {
    const int x = cell["x"].integer(0, max_side - 1);
    cells.push_back(cell_at(x, cell["y"].integer(0, max_side - 1)));
  }
}

std::string settings_of(const Node& request) {
  Object config(type_of<Config>());
  const auto set = [&](std::string_view key, const std::string& value) {
    assign(config, fmt::format("{}={}", key, value), "setting");
  };
  const auto set_if_given = [&](std::string_view key, const std::string& name) {
    const std::optional<Node> number = request.find("game/ruleset/settings/" + name);
    // The hosted service sends a shrink time of 0 outside royale.
    if (number && (key != "shrink_every" || number->json() != "0")) set(key, number->json());
  };
  if (const std::optional<Node> ruleset = request.find("game/ruleset/name")) {
    std::string name = ruleset->text();
    std::ranges::replace(name, '-', '_');
    set("ruleset", name);
  }
  set("width", request["board"]["width"].json());
  set("height", request["board"]["height"].json());
  set_if_given("food_chance", "foodSpawnChance");
  set_if_given("minimum_food", "minimumFood");
  set_if_given("hazard_damage", "hazardDamagePerTurn");
  set_if_given("shrink_every", "royale/shrinkEveryNTurns");
  return json_text(config.value());
}

Position position_of(const Node& request, int turn) {
  const Node board = request["board"];
  const auto state = std::make_unique<Snapshot>();
  state->turn = turn;
  std::vector<std::string> names;
  for (const Node& snake : board["snakes"].items(max_snakes)) {
    ListedSnake& listed = state->snakes.push_back({});
    listed.health = snake["health"].integer(1, full_health);
    read_cells(snake["body"], listed.body);
    const std::optional<Node> name = snake.find("name");
    names.push_back(name ? name->text() : fmt::format("snake {}", names.size()));
  }
  if (names.empty()) throw bad_input("no snake is left on turn {}. Choose an earlier one.", turn);
  read_cells(board.find("food"), state->food);
  read_cells(board.find("hazards"), state->hazards);
  return {settings_of(request), Object(Value::of(*state)), names};
}

// Walks through the states of a file: one for a request body, more for a log.
class StateReader {
 public:
  explicit StateReader(std::string_view text) : text_(text), rest_(trimmed(text)), here_(rest_) {}

  std::optional<Node> next() {
    while (!rest_.empty()) {
      here_ = rest_;
      const Node object = take_object(rest_, parser_);
      // The first and last lines of a log hold no state.
      if (object.find("board") || !(object.find("ruleset") || object.find("isDraw"))) return object;
    }
    return std::nullopt;
  }

  // Where the object that was last looked at starts.
  [[nodiscard]] std::ptrdiff_t line() const {
    return 1 + std::count(text_.data(), here_.data(), '\n');
  }

 private:
  std::string_view text_;
  std::string_view rest_;
  std::string_view here_;
  simdjson::dom::parser parser_;
};

}  // namespace

Position official_position(std::string_view text, std::optional<int> turn) {
  StateReader reader(text);
  std::optional<int> first_turn;
  int last_turn = 0;
  std::size_t starters = 0;
  try {
    while (const std::optional<Node> request = reader.next()) {
      const std::optional<Node> number = request->find("turn");
      last_turn = number ? number->integer(0, max_turn) : 0;
      if (!first_turn) {
        first_turn = last_turn;
        starters = (*request)["board"]["snakes"].items(max_snakes).size();
      }
      if (turn.value_or(last_turn) != last_turn) continue;
      Position position = position_of(*request, last_turn);
      // With one seat, a won game would go on as a solo game.
      const std::optional<Node> ruleset = request->find("game/ruleset/name");
      if (position.players.size() == 1 && starters > 1 && !(ruleset && ruleset->text() == "solo")) {
        throw bad_input("the game is over on turn {}. Choose an earlier one.", last_turn);
      }
      return position;
    }
  } catch (const Error& error) {
    throw error.within(fmt::format("line {}", reader.line()));
  }
  if (!turn || !first_turn) throw bad_input("it holds no turn. {}", expected);
  throw bad_input("there is no turn {}. Choose one from {} to {}.", *turn, *first_turn, last_turn);
}

}  // namespace agon::battlesnake
