#include "games/battlesnake/saved_settings.h"

#include <algorithm>

#include "runtime/error.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon::battlesnake {
namespace {

constexpr int hosted_shrink_every = 20;

// Gathers a game's settings from wherever its file keeps them. Requests and hosted games differ in
// the keys, in how deep they lie, and in what a missing number means.
class SettingsReader {
 public:
  explicit SettingsReader(const Node& board) {
    set("width", board["width"].word());
    set("height", board["height"].word());
  }

  void read(const Node& game) {
    // A request nests its settings, and the hosted engine lists them beside the ruleset's name.
    const std::optional<Node> ruleset = game.find("ruleset");
    const std::optional<Node> nested = ruleset ? ruleset->find("settings") : std::nullopt;
    for (const auto& place : {nested ? nested->find("royale") : std::nullopt, nested, ruleset}) {
      if (place) places_.push_back(*place);
    }
    places_.push_back(game);

    std::string name = ruleset && !ruleset->is_object() ? ruleset->text()
                       : ruleset                        ? ruleset->text_at("name")
                                                        : "";
    if (name.empty()) name = game.text_at("rulesetName");
    std::ranges::replace(name, '-', '_');
    if (!name.empty()) set("ruleset", name);
    read_map();
    read_numbers(/*hosted=*/!nested);
    const std::string last_turn = word({"maxTurns"});
    if (!last_turn.empty() && last_turn != "0") set("max_ticks", last_turn);
    refuse_other_rules(game);
  }

  [[nodiscard]] const Settings& settings() const { return config_.value().as<Config>(); }

 private:
  void set(std::string_view key, std::string_view value) {
    assign(config_, fmt::format("{}={}", key, value), "setting");
  }

  // What the first of these keys holds, or "" if none is given.
  [[nodiscard]] std::string word(std::initializer_list<std::string_view> keys) const {
    for (const Node& place : places_) {
      for (const std::string_view key : keys) {
        if (std::string found = place.text_at(key); !found.empty()) return found;
      }
    }
    return "";
  }

  // Older games name their map in `hazardMap`, and the standard one or none in `map`.
  void read_map() {
    for (const std::string_view key : {"map", "hazardMap"}) {
      const std::string map = word({key});
      if (!map.empty() && settings().map == Map::standard) set("map", map);
    }
  }

  void read_numbers(bool hosted) {
    const std::string chance = word({"foodSpawnChance"});
    const std::string minimum = word({"minimumFood"});
    const std::string damage = word({"hazardDamagePerTurn", "damagePerTurn"});
    const std::string every = word({"shrinkEveryNTurns"});
    const Map map = settings().map;
    const bool royale = settings().ruleset == Ruleset::royale || map == Map::royale;
    const bool counts_turns = map == Map::sinkholes || map == Map::healing_pools;
    // The hosted engine takes a number that is left out as 0. A ruleset with no number at all, as
    // the official command line serves it, says nothing.
    if (hosted && !(chance + minimum + damage + every).empty()) {
      set("food_chance", "0");
      set("minimum_food", "0");
      if (royale || facts_of(map).deepest > 0) set("hazard_damage", "0");
      if (royale || counts_turns)
        set("shrink_every", royale ? std::to_string(hosted_shrink_every) : "0");
    }
    if (!chance.empty()) set("food_chance", chance);
    if (!minimum.empty()) set("minimum_food", minimum);
    if (!damage.empty()) set("hazard_damage", damage);
    // Where it means nothing else, 0 stands for a time that the sender does not know.
    if (!every.empty() && (every != "0" || counts_turns)) set("shrink_every", every);
  }

  void refuse_other_rules(const Node& game) const {
    for (const std::string_view key : {"foodSpawns", "hazardSpawns"}) {
      const std::optional<Node> spawns = game.find(key);
      if (!spawns || spawns->word() == "[]") continue;
      throw bad_input(
          "{} is not empty, but agon places food and hazards only as the map does. "
          "Delete it to play without them.",
          spawns->path());
    }
    const std::string stages = game.text_at("rulesStages");
    const std::string_view ruleset = name_of(settings().ruleset);
    for (const auto& [stage, needs] :
         {std::pair("wrap_boundaries", "wrapped"), std::pair("always_grow", "constrictor")}) {
      if (stages.find(stage) == std::string::npos || ruleset.find(needs) != std::string::npos)
        continue;
      throw bad_input("RulesStages has {}, but the ruleset is {}. Name a {} ruleset in the file.",
                      stage, ruleset, needs);
    }
  }

  Object config_{type_of<Config>()};
  std::vector<Node> places_;  // where a setting may stand, the most particular first
};

}  // namespace

Settings read_settings(const std::optional<Node>& game, const Node& board) {
  SettingsReader reader(board);
  if (game) reader.read(*game);
  return reader.settings();
}

}  // namespace agon::battlesnake
