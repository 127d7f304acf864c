#include "check/terms.h"

#include <nlohmann/json.hpp>

#include "bots/kinds.h"
#include "check/bytes.h"
#include "runtime/checksum.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"
#include "tournament/schedule.h"
#include "tournament/sharing.h"
#include "tournament/tournament_file.h"

namespace agon {
namespace {

// A setting or a limit that is newer than the baseline had its default there.
Json over_defaults(const Type& type, const Json& recorded) {
  Json all = json_of(Object(type).value());
  all.update(recorded);
  return all;
}

std::optional<std::string> change_in(const std::string& path, const Json& was, const Json& now) {
  if (was.is_array() && now.is_array()) {
    if (was.size() != now.size())
      return fmt::format("there are {} {}, not {}", now.size(), path, was.size());
    for (std::size_t index = 0; index < now.size(); ++index) {
      if (auto change = change_in(fmt::format("{}[{}]", path, index), was[index], now[index]))
        return change;
    }
  } else if (was.is_object() && now.is_object()) {
    for (const auto& entry : was.items()) {
      const std::string inner = path + (path.empty() ? "" : ".") + entry.key();
      if (auto change = change_in(inner, entry.value(), now.value(entry.key(), Json())))
        return change;
    }
  } else if (was != now) {
    return fmt::format("{} is {}, was {}", path, excerpt(json_text(now)), excerpt(json_text(was)));
  }
  return std::nullopt;
}

// Gives the recorded bots the specs that would be recorded today. A bot with private parts also
// takes its present name, since release 0.1.0 could name it after one of them.
void redact_bots(Json& recorded, const Definition& definition, Baseline& baseline) {
  for (std::size_t index = 0; index < std::min(recorded.size(), definition.bots.size()); ++index) {
    Entrant bot = definition.bots[index];
    const std::string present = kind_of(*definition.game, bot).split(bot).shared;
    bot.spec = recorded.at(index).at("spec");
    if (bot.spec == present) continue;
    const SplitSpec split = kind_of(*definition.game, bot).split(bot);
    if (split.shared == bot.spec) continue;
    recorded[index] = {{"name", bot.name}, {"spec", split.shared}};
    baseline.had_private_parts = true;
  }
}

void require_same_terms(Baseline& baseline, const Definition& definition) {
  Json was = parse_json(baseline.terms);
  try {
    was["settings"] = over_defaults(*definition.game->config_type, was.at("settings"));
    was["limits"] = over_defaults(type_of<BotLimits>(), was.at("limits"));
    was["limits"].erase("log_kb");
    was.emplace("opening_ticks", 0);
    was.emplace("positions", "none");
    redact_bots(was.at("bots"), definition, baseline);
  } catch (const Json::exception&) {
    throw damaged_baseline("its header lacks a field");
  }
  baseline.terms = json_text(was);
  if (const auto change = change_in("", was, parse_json(terms_of(definition)))) {
    throw bad_input(
        "the tournament has changed since its baseline was recorded: {}. "
        "Undo that, or record it again with --update.",
        *change);
  }
  const auto is_whole = [&](const BaselineMatch& match) {
    return match.placings.size() == definition.seats;
  };
  if (std::ssize(baseline.matches) != Schedule(definition).matches() ||
      !std::ranges::all_of(baseline.matches, is_whole))
    throw damaged_baseline("it does not hold the tournament's matches");
}

void require_same_actions(const Baseline& baseline, const Game& game) {
  if (const auto change = first_change(baseline.action_type->type(), *game.action_type)) {
    throw bad_input(
        "the action of {} {} since the baseline was recorded, so the two cannot be compared. "
        "Record it again with --update.",
        game.name, *change);
  }
}

}  // namespace

TournamentToCheck read_tournament_to_check(const Path& tournament_file, Games games) {
  if (!same_name(tournament_file.extension().string(), ".toml")) {
    throw bad_input("{} is not a tournament file. Give F.toml, whose baseline is F.golden.",
                    tournament_file.string());
  }
  Choices choices = read_tournament_file(tournament_file);
  if (!choices.seed) choices.seed = choices.entrants ? "random" : "1";
  try {
    if (same_name(*choices.seed, "random"))
      throw bad_input("a random seed gives other matches each time. Set seed to a number.");
    Definition definition = define(choices, games);
    if (definition.shard != Shard{})
      throw bad_input("a baseline is of a whole tournament. Delete the shard.");
    if (const std::int64_t matches = Schedule(definition).matches();
        matches > baseline_match_limit) {
      throw bad_input("a baseline holds at most {}, not {}. Play fewer seeds.",
                      counted(baseline_match_limit, "match", "matches"), matches);
    }
    return {std::move(definition), choices.jobs};
  } catch (const Error& error) {
    throw error.within(tournament_file.string());
  }
}

std::string terms_of(const Definition& definition) {
  Json terms{{"game", shared_game(definition, redactor_for(definition, false))},
             {"settings", parse_json(definition.settings)},
             {"seats", definition.seats},
             {"seeds", definition.seeds},
             {"seed", definition.seed},
             {"gauntlet", definition.gauntlet ? definition.bots[*definition.gauntlet].name : ""},
             {"limits", json_of(Value::of(definition.limits))}};
  terms["limits"].erase("log_kb");  // it changes no result
  std::uint64_t positions = 0;
  for (const std::string& position : definition.positions)
    positions = checksum(position, positions);
  terms["opening_ticks"] = definition.opening_ticks;
  terms["positions"] = positions == 0 ? "none" : hex(positions);
  for (const Entrant& bot : definition.bots)
    terms["bots"].push_back(
        {{"name", bot.name}, {"spec", kind_of(*definition.game, bot).split(bot).shared}});
  return json_text(terms);
}

Baseline comparable_baseline(const Path& file, const Definition& definition) {
  Baseline baseline = read_baseline(baseline_path(file));
  try {
    require_same_terms(baseline, definition);
    require_same_actions(baseline, *definition.game);
  } catch (const Error& error) {
    throw error.within(file.string());
  }
  return baseline;
}

}  // namespace agon
