#include "tournament/tournament_file.h"

#include <fmt/format.h>

#include "bots/kept/kept.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "runtime/toml_file.h"
#include "tournament/openings.h"
#include "tournament/referees/games.h"

namespace agon {
namespace {

// A value as it would be typed in a flag.
std::string typed(const toml::node& node, std::string_view key) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  if (const auto* number = node.as_floating_point()) return fmt::format("{:#}", number->get());
  throw bad_input("{} must be text, a number, true or false.", excerpt(key));
}

class FileReader {
 public:
  explicit FileReader(const Path& path) : folder_(absolute(path).parent_path()) {
    for (const Field& limit : type_of<BotLimits>().fields) keys_.push_back(limit.name);
  }

  [[nodiscard]] std::uint32_t line() const { return line_; }

  Choices read(const toml::table& file) {
    for_each_entry(file, keys_, [&](std::string_view key, const toml::node& node) {
      if (key == "settings") return read_settings(node);
      if (key == "bots") return read_bots(node);
      if (key == "positions") return read_positions(node);
      read_choice(key, typed(node, key));
    });
    line_ = 1;
    if (choices_.game.empty())
      throw bad_input("no game is named. Add a line such as game = \"snake\".");
    return choices_;
  }

 private:
  void for_each_entry(const toml::table& table, std::span<const std::string_view> keys,
                      auto visit) {
    std::vector<bool> given(keys.size());
    for (const auto& [written, node] : table) {
      line_ = written.source().begin.line;
      std::string key(written.str());
      std::ranges::replace(key, '-', '_');
      visit(keys[choose_once("key", key, keys, given)], node);
    }
  }

  void read_choice(std::string_view key, const std::string& value) {
    if (key == "game")
      choices_.game = value;
    else if (key == "lower_is_better")
      choices_.settings.push_back({"lower_is_better=" + value});
    else if (key == "preset")
      choices_.preset = value;
    else if (key == "seats")
      choices_.seats = parse_integer(key, value, 1, seat_limit);
    else if (key == "seeds")
      choices_.seeds = parse_integer(key, value, 1, match_limit);
    else if (key == "seed")
      choices_.seed = value;
    else if (key == "opening_ticks")
      choices_.opening_ticks = parse_integer(key, value, 0, opening_tick_limit);
    else if (key == "gauntlet")
      choices_.gauntlet = value;
    else if (key == "entrants")
      choices_.entrants = folder_ / value;
    else if (key == "shard")
      choices_.shard = value;
    else if (key == "jobs")
      choices_.jobs = parse_integer(key, value, 1, job_limit);
    else if (key == "out")
      choices_.out = folder_ / value;
    else
      choices_.limits.push_back(fmt::format("{}={}", key, value));
  }

  void read_settings(const toml::node& node) {
    if (!node.is_table()) throw bad_input("settings must be a table. Start it with [settings].");
    for (const auto& [key, value] : *node.as_table()) {
      line_ = key.source().begin.line;
      choices_.settings.push_back(
          {fmt::format("{}={}", key.str(), typed(value, key.str())), folder_});
    }
  }

  void read_positions(const toml::node& node) {
    if (!node.is_array()) return choices_.positions.push_back(folder_ / typed(node, "positions"));
    for (const toml::node& path : *node.as_array())
      choices_.positions.push_back(folder_ / typed(path, "positions"));
  }

  void read_bots(const toml::node& node) {
    if (!node.is_array_of_tables())
      throw bad_input("bots must be tables. Start each with [[bots]].");
    for (const toml::node& table : *node.as_array()) {
      Entrant bot{.folder = folder_};
      for_each_entry(*table.as_table(), name_list("name", "spec", "files"),
                     [&](std::string_view key, const toml::node& value) {
                       if (key != "files") {
                         (key == "name" ? bot.name : bot.spec) = trimmed(typed(value, key));
                         return;
                       }
                       if (!value.is_array())
                         throw bad_input("files must be a list, such as [\"weights.bin\"].");
                       for (const toml::node& file : *value.as_array())
                         bot.files.emplace_back(typed(file, key));
                     });
      line_ = table.source().begin.line;
      if (bot.spec.empty())
        throw bad_input("this bot has no spec. Add a line such as spec = \"random\".");
      choices_.bots.push_back(resolve_kept(std::move(bot)));
    }
  }

  Path folder_;
  std::vector<std::string_view> keys_{
      "game", "seats",    "seeds", "seed",   "gauntlet",  "entrants",      "shard",          "jobs",
      "out",  "settings", "bots",  "preset", "positions", "opening_ticks", "lower_is_better"};
  Choices choices_{.folder = folder_};
  std::uint32_t line_ = 1;
};

}  // namespace

Choices read_tournament_file(const Path& path) {
  const toml::table file = read_toml(path, "a tournament file in TOML");
  FileReader reader(path);
  try {
    return reader.read(file);
  } catch (const Error& error) {
    throw error.within(fmt::format("{}, line {}", path.string(), reader.line()));
  }
}

Choices with_any_file(const Choices& flags, Games games) {
  const bool is_game = referees::game_of_spec(flags.game) != nullptr ||
                       std::ranges::any_of(games, [&](const Game& game) {
                         return same_name(game.name, flags.game);
                       });
  if (is_game || (flags.game.find_first_of("./") == std::string::npos &&
                  !std::filesystem::is_regular_file(flags.game)))
    return flags;
  Choices choices = read_tournament_file(flags.game);
  choices.overlay(flags);
  return choices;
}

}  // namespace agon
