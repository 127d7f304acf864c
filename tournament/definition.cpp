#include "tournament/definition.h"

#include <nlohmann/json.hpp>

#include <charconv>
#include <set>

#include "bots/kinds.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_number.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"
#include "runtime/utf8.h"
#include "tournament/openings.h"
#include "tournament/referees/games.h"

namespace agon {
namespace {

// JSON holds only UTF-8, and a path that was mended to fit would name another file.
std::string exact_text(const std::string& text) {
  if (is_utf8(text)) return text;
  throw bad_input("'{}' is not UTF-8, so a run cannot store it. Rename it.", excerpt(text));
}

// A bot may read a file of any name, so a path's bytes that are not UTF-8 are stored as %XX.
Json versions_json(const FileVersions& versions) {
  Json json = Json::object();
  for (const auto& [path, version] : versions) {
    const bool is_text = is_utf8(path);
    std::string key;
    for (const unsigned char byte : path) {
      const bool plain = byte != '%' && (is_text || byte < 0x80);
      key += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
    }
    json[key] = version;
  }
  return json;
}

FileVersions parse_versions(const Json& json) {
  FileVersions versions;
  for (const auto& [key, version] : json.get<FileVersions>()) {
    std::string path;
    for (std::size_t at = 0; at < key.size(); ++at) {
      auto byte = static_cast<unsigned char>(key[at]);
      if (byte == '%' && at + 2 < key.size()) {
        std::from_chars(&key[at + 1], &key[at + 3], byte, 16);
        at += 2;
      }
      path += static_cast<char>(byte);
    }
    versions[path] = version;
  }
  return versions;
}

Json program_json(const Definition& definition, std::size_t index) {
  const Entrant& program = definition.program(index);
  Json json{{"name", program.name},
            {"spec", exact_text(program.spec)},
            {"folder", exact_text(program.folder)},
            {"files", program.files},
            {"fingerprint", definition.fingerprints[index]}};
  if (!program.kept.empty()) json["kept"] = program.kept;
  if (index < definition.file_versions.size() && definition.file_versions[index])
    json["versions"] = versions_json(*definition.file_versions[index]);
  return json;
}

Json to_json(const Definition& definition) {
  Json json{{"game", definition.game->name},
            {"settings", parse_json(definition.settings)},
            {"seats", definition.seats},
            {"seeds", definition.seeds},
            {"seed", definition.seed},
            {"limits", json_of(Value::of(definition.limits))},
            {"gauntlet", definition.gauntlet ? Json(*definition.gauntlet) : Json()},
            {"tables", definition.tables},
            {"sequential_test",
             definition.sequential_test.empty() ? Json() : parse_json(definition.sequential_test)},
            {"shard", {definition.shard.index, definition.shard.count}}};
  for (std::size_t index = 0; index < definition.bots.size(); ++index)
    json["bots"].push_back(program_json(definition, index));
  if (definition.tuning) json["tuning"] = tuning_json(*definition.tuning);
  if (definition.opening_ticks > 0) json["opening_ticks"] = definition.opening_ticks;
  if (!definition.positions.empty()) json["positions"] = definition.positions;
  for (const auto& [folder_name, reason] : definition.left_out) {
    json["left_out"].push_back({{"entrant", folder_name}, {"reason", reason}});
  }
  for (const auto& [seeds, retired, dropped] : definition.additions)
    json["additions"].push_back({{"seeds", seeds}, {"retired", retired}, {"dropped", dropped}});
  if (const auto& referee = definition.referee) {
    json["referee"] = program_json(definition, definition.bots.size());
    json["referee"].update({{"seed_prefix", referee->seed_prefix},
                            {"seed_use", name_of(referee->seed_use)},
                            {"takes_league", referee->takes_league}});
  }
  return json;
}

// Adds its fingerprint and file versions to the definition's.
Entrant take_program(const Json& json, Definition& definition) {
  definition.fingerprints.push_back(json.at("fingerprint").get<std::string>());
  auto& versions = definition.file_versions.emplace_back();
  if (json.contains("versions")) versions = parse_versions(json["versions"]);
  return {.name = json.at("name").get<std::string>(),
          .spec = json.at("spec").get<std::string>(),
          .folder = json.at("folder").get<std::string>(),
          .files = json.at("files").get<std::vector<Path>>(),
          .kept = json.value("kept", "")};
}

Addition parse_addition(const Json& json) {
  Addition addition{.seeds = whole_number_at<std::int64_t>(json, "seeds"),
                    .dropped = whole_number_at<std::int64_t>(json, "dropped")};
  for (const Json& bot : json.at("retired"))
    addition.retired.push_back(whole_number(bot, "a retired bot"));
  return addition;
}

void take_referee(const Json& json, Definition& definition) {
  using referees::SeedUse;
  const std::string use = json.at("seed_use").get<std::string>();
  definition.referee = {
      .program = take_program(json, definition),
      .settings = referees::parse_settings(definition.settings),
      .seed_prefix = json.at("seed_prefix").get<std::string>(),
      .seed_use = static_cast<SeedUse>(choose("use of the seed", use, names_of(SeedUse{}))),
      .takes_league = json.at("takes_league").get<bool>()};
}

// A setting that is newer than the run had its default there.
std::string with_every_setting(const Game& game, const Json& stored) {
  Json all = json_of(Object(*game.config_type).value());
  all.update(stored);
  return json_text(all);
}

Definition from_json(const Json& json, Games games) {
  const std::string name = json.at("game").get<std::string>();
  const Game* refereed = json.contains("referee") ? referees::game_named(name) : nullptr;
  Definition definition{
      .game = refereed != nullptr ? refereed : &find_game(games, name),
      .seats = whole_number_at(json, "seats"),
      .seeds = whole_number_at<std::int64_t>(json, "seeds"),
      .seed = whole_number_at<Seed>(json, "seed"),
      .limits = parse_object(type_of<BotLimits>(), json_text(json.at("limits")), "limits")
                    .value()
                    .as<BotLimits>(),
      .shard = {whole_number(json.at("shard").at(0), "shard"),
                whole_number(json.at("shard").at(1), "shard")}};
  definition.settings = with_every_setting(*definition.game, json.at("settings"));
  for (const Json& listed : json.at("tables")) {
    std::vector<int>& table = definition.tables.emplace_back();
    for (const Json& bot : listed) table.push_back(whole_number(bot, "a table's bot"));
  }
  if (!json.at("gauntlet").is_null()) definition.gauntlet = whole_number_at(json, "gauntlet");
  if (!json.at("sequential_test").is_null())
    definition.sequential_test = json_text(json["sequential_test"]);
  for (const Json& bot : json.at("bots")) {
    definition.bots.push_back(take_program(bot, definition));
  }
  if (json.contains("tuning")) definition.tuning = parse_tuning(json["tuning"]);
  if (json.contains("opening_ticks"))
    definition.opening_ticks = whole_number_at(json, "opening_ticks");
  definition.positions = json.value("positions", std::vector<std::string>{});
  if (refereed != nullptr) take_referee(json["referee"], definition);
  for (const Json& entry : json.value("left_out", Json::array())) {
    definition.left_out.push_back({entry.at("entrant"), entry.at("reason")});
  }
  for (const Json& entry : json.value("additions", Json::array()))
    definition.additions.push_back(parse_addition(entry));
  return definition;
}

bool has_sound_additions(const Definition& definition) {
  if (definition.additions.empty()) return true;
  int bots = definition.first_bots();
  if (bots < definition.seats || definition.gauntlet >= bots || !definition.tables.empty() ||
      definition.shard.count > 1) {
    return false;
  }
  std::set<int> gone;
  std::int64_t seeds_before = 1;
  std::int64_t may_drop = dropped_match_limit;
  for (const auto& [seeds, retired, dropped] : definition.additions) {
    for (const int bot : retired) {
      if (bot < 0 || bot >= bots || !gone.insert(bot).second) return false;
    }
    if (++bots - std::ssize(gone) < definition.seats || seeds < seeds_before || dropped < 0 ||
        dropped > may_drop) {
      return false;
    }
    seeds_before = seeds;
    may_drop -= dropped;
  }
  return seeds_before <= definition.seeds;
}

bool can_be_scheduled(const Definition& definition) {
  const auto bots = std::ssize(definition.bots);
  const auto is_bot = [&](int bot) { return bot >= 0 && bot < bots; };
  const auto is_table = [&](const std::vector<int>& table) {
    return std::ssize(table) == definition.seats && std::ranges::all_of(table, is_bot);
  };
  const auto [index, count] = definition.shard;
  if (definition.tuning && (definition.tuning->seeds() != definition.seeds || count != 1))
    return false;
  return definition.seats >= 1 && definition.seats <= definition.game->max_seats &&
         (bots >= definition.seats || !definition.tables.empty()) && bots <= bot_limit &&
         definition.seeds >= 1 && definition.seeds <= match_limit &&
         is_bot(definition.gauntlet.value_or(0)) &&
         std::ranges::all_of(definition.tables, is_table) && index >= 0 && index < count &&
         count <= shard_limit && definition.opening_ticks >= 0 &&
         definition.opening_ticks <= opening_tick_limit && has_sound_additions(definition);
}

}  // namespace

std::unique_ptr<Simulation> Definition::simulate() const {
  return game->simulate(parse_object(*game->config_type, settings, "settings").value(), seats);
}

int Definition::cores_per_match() const { return referee ? referees::cores_per_match(*this) : 1; }

bool Definition::is_retired(std::size_t bot) const {
  return std::ranges::any_of(additions, [&](const Addition& addition) {
    return std::ranges::count(addition.retired, static_cast<int>(bot)) > 0;
  });
}

std::vector<Entrant> Definition::programs() const {
  std::vector<Entrant> all = bots;
  if (referee) all.push_back(referee->program);
  return all;
}

bool Definition::has_bot(bool BotKind::*trait) const {
  return std::ranges::any_of(bots, [&](const Entrant& bot) { return kind_of(*game, bot).*trait; });
}

std::string definition_text(const Definition& definition) { return json_text(to_json(definition)); }

Definition parse_definition(std::string_view text, Games games) {
  try {
    Definition definition = from_json(parse_json(text), games);
    if (can_be_scheduled(definition)) return definition;
  } catch (const Json::exception&) {
    // Reported below, like any other definition that makes no sense.
  }
  throw bad_input("the run's definition is damaged. Copy the file again.");
}

std::optional<std::string> first_disagreement(const Definition& first, const Definition& second) {
  const auto shared_part = [](Definition definition) {
    definition.shard.index = 0;
    definition.left_out.clear();
    definition.limits.log_kb = BotLimits().log_kb;
    // Machines may keep the same bots in different places, and releases may name them differently.
    for (std::size_t index = 0; index < definition.program_count(); ++index) {
      definition.program(index).folder.clear();
      definition.program(index).name.clear();
      definition.program(index).kept.clear();
    }
    std::ranges::fill(definition.fingerprints, "");
    definition.file_versions.clear();
    // A later release may have more settings.
    definition.settings = json_text(
        parse_object(*definition.game->config_type, definition.settings, "settings").value());
    return to_json(definition);
  };
  if (first.opening_ticks != second.opening_ticks || first.positions != second.positions)
    return "the openings";
  const Json left = shared_part(first);
  const Json right = shared_part(second);
  for (const auto& entry : left.items()) {
    const Json& other = right[entry.key()];
    if (entry.value() == other) continue;
    if (entry.key() == "shard") return "the number of shards";
    if (entry.key() != "bots" || entry.value().size() != other.size()) return "the " + entry.key();
    const auto bot = std::mismatch(other.begin(), other.end(), entry.value().begin()).first;
    return fmt::format("the spec or files of bot '{}'",
                       printable(second.bots[bot - other.begin()].name));
  }
  return std::nullopt;
}

}  // namespace agon
