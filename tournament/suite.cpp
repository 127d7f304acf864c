#include "tournament/suite.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <sstream>

#include "bots/action_json.h"
#include "runtime/actions.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/toml_file.h"

namespace agon {
namespace {

Json action_json(const Type& type, ActionBits action) {
  return json_of(action_value(type, action));
}

// In the game's spelling and order, so that equal actions have equal texts, and with only the parts
// that it names.
std::string listed_action(const Type& type, const toml::node& node) {
  std::ostringstream text;
  text << toml::json_formatter(node);
  const Json written = parse_json(text.str());
  const Json whole = action_json(type, parse_action(type, json_text(written)));
  if (!written.is_object()) return json_text(whole);
  if (written.empty()) throw bad_input("{{}} stands for every action. Name a part of one.");
  std::vector<std::string_view> parts;
  for (const Field& field : type.fields) parts.push_back(field.name);
  std::vector<bool> given(parts.size());
  for (const auto& part : written.items()) choose_once("part", part.key(), parts, given);
  Json named = Json::object();
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::string name(parts[index]);
    if (given[index]) named[name] = whole.value(name, Json());
  }
  return json_text(named);
}

class SuiteReader {
 public:
  [[nodiscard]] std::uint32_t line() const { return line_; }

  Suite read(const toml::table& file, Games games) {
    const auto [game, positions] = entries(file, name_list("game", "positions"));
    line_ = 1;
    if (game == nullptr) throw bad_input("no game is named. Add a line such as game = \"snake\".");
    Suite suite{&find_game(games, text_of(*game, "game"))};
    if (positions == nullptr || !positions->is_array_of_tables())
      throw bad_input("there is no position. Start each with [[positions]].");
    if (std::ssize(*positions->as_array()) > suite_limit)
      throw bad_input("a suite has at most {}. Split it.",
                      counted(suite_limit, "position", "positions"));
    for (const toml::node& each : *positions->as_array())
      suite.positions.push_back(position_of(*each.as_table(), *suite.game->action_type));
    return suite;
  }

 private:
  // The value of each key, or null.
  template <std::size_t Count>
  std::array<const toml::node*, Count> entries(const toml::table& table,
                                               const std::array<std::string_view, Count>& keys) {
    std::array<const toml::node*, Count> found{};
    std::vector<bool> given(Count);
    for (const auto& [key, node] : table) {
      line_ = key.source().begin.line;
      found[choose_once("key", key.str(), keys, given)] = &node;
    }
    return found;
  }

  std::string text_of(const toml::node& node, std::string_view key) {
    line_ = node.source().begin.line;
    if (!node.is_string()) throw bad_input("{} must be text. Put it in quotes.", key);
    return node.as_string()->get();
  }

  std::vector<std::string> actions_of(const toml::node* node, const Type& type) {
    if (node == nullptr) return {};
    line_ = node->source().begin.line;
    if (!node->is_array()) return {listed_action(type, *node)};
    std::vector<std::string> actions;
    for (const toml::node& each : *node->as_array()) actions.push_back(listed_action(type, each));
    if (actions.empty()) throw bad_input("the list is empty. Add an action, or delete the line.");
    return actions;
  }

  SuitePosition position_of(const toml::table& table, const Type& type) {
    const auto [from, name, seat, best, avoid] =
        entries(table, name_list("from", "name", "seat", "best", "avoid"));
    SuitePosition position{.best = actions_of(best, type), .avoid = actions_of(avoid, type)};
    if (from != nullptr) position.from = text_of(*from, "from");
    if (name != nullptr) position.name = text_of(*name, "name");
    if (seat != nullptr) {
      line_ = seat->source().begin.line;
      position.seat = seat->value<int>();
      if (!seat->is_integer() || position.seat < 0 || position.seat >= seat_limit)
        throw bad_input("seat must be a number from 0 to {}.", seat_limit - 1);
    }
    line_ = table.source().begin.line;
    if (position.from.empty())
      throw bad_input("this position has no file. Add a line such as from = \"trap.json\".");
    if (best == nullptr && avoid == nullptr)
      throw bad_input("this position tests nothing. List actions under best or avoid.");
    for (const std::string& action : position.best) {
      if (std::ranges::count(position.avoid, action) > 0)
        throw bad_input("{} is under both best and avoid. Delete one.", action);
    }
    return position;
  }

  std::uint32_t line_ = 1;
};

// JSON's strings, numbers and booleans are also TOML's, but for one control character.
std::string toml_of(const Json& json) {
  if (json.is_object()) {
    std::vector<std::string> parts;
    for (const auto& part : json.items())
      parts.push_back(part.key() + " = " + toml_of(part.value()));
    return fmt::format("{{{}}}", fmt::join(parts, ", "));
  }
  std::string text;
  for (const char letter : json_text(json))
    text += letter == '\x7f' ? "\\u007f" : std::string{letter};
  return text;
}

std::string actions_line(std::string_view key, const std::vector<std::string>& actions) {
  if (actions.empty()) return {};
  std::vector<std::string> items;
  items.reserve(actions.size());
  for (const std::string& action : actions) items.push_back(toml_of(parse_json(action)));
  return fmt::format("{} = [{}]\n", key, fmt::join(items, ", "));
}

}  // namespace

bool SuitePosition::accepts(const Type& action_type, ActionBits action) const {
  const Json played = action_json(action_type, action);
  const auto is_played = [&](const std::string& listed) {
    // A patch changes only the parts that it names, or replaces a value that has none.
    Json patched = played;
    patched.merge_patch(parse_json(listed));
    return patched == played;
  };
  return (best.empty() || std::ranges::any_of(best, is_played)) &&
         std::ranges::none_of(avoid, is_played);
}

Suite read_suite(const Path& path, Games games) {
  const toml::table file = read_toml(path, "a suite of positions");
  SuiteReader reader;
  try {
    return reader.read(file, games);
  } catch (const Error& error) {
    throw error.within(fmt::format("{}, line {}", printable(path.native()), reader.line()));
  }
}

std::string suite_text(const Suite& suite) {
  std::string text = fmt::format("game = {}\n", toml_of(suite.game->name));
  for (const SuitePosition& position : suite.positions) {
    text += "\n[[positions]]\n";
    if (!position.name.empty()) text += fmt::format("name = {}\n", toml_of(position.name));
    text += fmt::format("from = {}\n", toml_of(position.from));
    if (position.seat) text += fmt::format("seat = {}\n", *position.seat);
    text += actions_line("best", position.best) + actions_line("avoid", position.avoid);
  }
  return text;
}

}  // namespace agon
