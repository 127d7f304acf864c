#include "tournament/choices.h"

#include "bots/kinds.h"
#include "bots/process/contest.h"
#include "bots/process/line_bot.h"
#include "bots/redactor.h"
#include "os/this_process.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/no_state.h"
#include "runtime/preset.h"
#include "runtime/settings.h"
#include "runtime/text.h"
#include "tournament/openings.h"
#include "tournament/referees/games.h"
#include "tournament/same_play.h"

namespace agon {
namespace {

// The ladder, as many times over as it takes to fill a table.
std::vector<Entrant> ladder_of(const Game& game, int seats) {
  std::vector<Entrant> bots;
  do {
    for (const BuiltinBot& bot : game.bots) {
      if (bot.on_ladder) bots.push_back({.spec = std::string(bot.name)});
    }
  } while (!bots.empty() && std::ssize(bots) < seats);
  return bots;
}

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  if (parts.size() != 2)
    throw bad_input("the shard is '{}', but must be I/N, such as 0/4.", excerpt(text));
  const auto count = parse_integer("the number of shards", parts[1], 1, shard_limit);
  const auto index = parse_integer("the shard (counted from 0)", parts[0], 0, count - 1);
  return {static_cast<int>(index), static_cast<int>(count)};
}

void enter_submissions(const Path& folder, Definition& definition) {
  // Seeds repeat across tables, so no bot may carry what it learns from one match to the next.
  definition.limits.fresh = true;
  const std::unique_ptr<Simulation> simulation =
      definition.has_states() ? definition.simulate() : nullptr;
  if (simulation) simulation->reset(0);
  BotContext context(*definition.game, definition.limits);
  const auto try_out = [&](const Entrant& bot) {
    simulation ? open_bot(context, bot)->try_out(*simulation) : LineBot(bot, context).try_out();
  };
  // Named first, so that no submission can take one of their names.
  name_entrants(*definition.game, definition.bots);
  const Entries entries = try_submissions(folder, *definition.game, definition.bots, try_out);
  definition.bots.insert(definition.bots.end(), entries.bots.begin(), entries.bots.end());
  definition.left_out = entries.left_out;
  if (entries.bots.empty() || std::ssize(definition.bots) < definition.seats) {
    throw Error(
        entries.left_out.empty() ? ExitCode::bad_input : ExitCode::machine_failed,
        fmt::format("only {} can play, which is too few for {}. Add bots with -b.\n{}",
                    counted(std::ssize(entries.bots), "entrant", "entrants"),
                    counted(definition.seats, "seat", "seats"), left_out_text(entries.left_out)));
  }
}

void enter_bots(const Choices& choices, Definition& definition) {
  std::vector<Entrant>& bots = definition.bots;
  bots = choices.bots;
  if (definition.referee) referees::check_table(definition, choices.entrants.has_value());
  if (choices.entrants) enter_submissions(*choices.entrants, definition);
  if (bots.empty()) bots = ladder_of(*definition.game, definition.seats);
  if (std::ssize(bots) > bot_limit)
    throw bad_input("a run takes at most {} bots, not {}.", bot_limit, bots.size());
  if (std::ssize(bots) < definition.seats) {
    throw bad_input("{} cannot fill {} seats. Add bots with -b, or lower --seats.",
                    counted(std::ssize(bots), "bot", "bots"), definition.seats);
  }
  name_entrants(*definition.game, bots);
  for (const Entrant& bot : bots)
    definition.fingerprints.push_back(checked_fingerprint(definition, bot));
}

}  // namespace

std::string checked_fingerprint(const Definition& definition, const Entrant& bot) {
  try {
    BotContext context(*definition.game, definition.limits);
    open_bot(context, bot);
    if (std::optional<std::string> of_play = play_fingerprint(definition, bot)) return *of_play;
    return fingerprint(*definition.game, bot);
  } catch (const Error& error) {
    throw error_of_bot(error, *definition.game, bot);
  }
}

void Choices::overlay(const Choices& flags) {
  const auto join = [](auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  const auto replace = [](auto& choice, const auto& flag) {
    if (flag) choice = flag;
  };
  join(bots, flags.bots);
  join(settings, flags.settings);
  join(limits, flags.limits);
  replace(entrants, flags.entrants);
  replace(preset, flags.preset);
  replace(seats, flags.seats);
  replace(seeds, flags.seeds);
  replace(seed, flags.seed);
  replace(gauntlet, flags.gauntlet);
  join(positions, flags.positions);
  replace(opening_ticks, flags.opening_ticks);
  replace(shard, flags.shard);
  replace(jobs, flags.jobs);
  replace(out, flags.out);
}

Object Choices::settings_for(const Game& played) const {
  Object config = parse_object(*played.config_type, base_settings, "settings");
  for (const std::string& assignment : find_preset(played, preset).settings)
    assign(config, assignment, "setting");
  for (const auto& [assignment, base] : settings) assign(config, assignment, "setting", base);
  return config;
}

BotLimits Choices::bot_limits() const {
  Object chosen(type_of<BotLimits>());
  for (const std::string& assignment : limits) assign(chosen, assignment, "limit");
  return chosen.value().as<BotLimits>();
}

int Choices::default_seats(const Game& played) const { return find_preset(played, preset).seats; }

const Game& chosen_game(const Choices& choices, Games games) {
  if (const Game* refereed = referees::game_of_spec(choices.game)) return *refereed;
  if (const std::size_t colon = choices.game.find(':'); colon != std::string::npos)
    choose("kind of referee", choices.game.substr(0, colon),
           name_list("referee", "codingame", "relay"));
  return find_game(games, choices.game);
}

int chosen_seats(Choices choices, Games games) {
  const Game& game = chosen_game(choices, games);
  if (!choices.seats && referees::game_of_spec(choices.game) == nullptr)
    load_positions(choices, game, games);
  return choices.seats.value_or(choices.default_seats(game));
}

Seed parse_seed(std::string_view text) {
  if (!same_name(text, "random")) return parse_integer("the seed", text, 0, seed_limit - 1);
  return random_bits() % seed_limit;
}

Definition define(Choices choices, Games games) {
  const Game& game = chosen_game(choices, games);
  const bool is_refereed = referees::game_of_spec(choices.game) != nullptr;
  if (is_refereed && (choices.opening_ticks || !choices.positions.empty())) throw needs_state();
  std::vector<std::string> positions = load_positions(choices, game, games);
  const Object config = choices.settings_for(game);
  const int seats = choices.seats.value_or(choices.default_seats(game));
  // Entrants who knew the seed could work out every match beforehand.
  const bool contest =
      choices.entrants || std::ranges::any_of(choices.bots, [&](const Entrant& bot) {
        return kind_of(game, bot).untrusted;
      });
  const std::string seed = choices.seed.value_or(contest ? "random" : "1");

  Definition definition{.game = &game,
                        .settings = json_text(config.value()),
                        .seats = seats,
                        .seeds = choices.seeds.value_or(game.default_seeds),
                        .seed = parse_seed(seed),
                        .limits = choices.bot_limits(),
                        .shard = parse_shard(choices.shard.value_or("0/1")),
                        .positions = std::move(positions),
                        .opening_ticks = choices.opening_ticks.value_or(0)};
  if (is_refereed) {
    definition.referee = {.program = referees::program_of_spec(choices.game, choices.folder),
                          .settings = referees::parse_settings(definition.settings)};
  } else {
    definition.seats = game.simulate(config.value(), seats)->seats();
  }
  if (definition.shard.count > 1 && same_name(seed, "random")) {
    throw bad_input("shards must share a seed, but each would draw its own. Give --seed a number.");
  }
  enter_bots(choices, definition);
  if (definition.opening_ticks > 0) draw_start(definition, {}, *definition.simulate());
  if (choices.gauntlet) {
    if (seats == 1) throw bad_input("a gauntlet needs two or more seats. Leave --gauntlet out.");
    const Entrant& runner = choose_named("gauntlet bot", *choices.gauntlet, definition.bots);
    definition.gauntlet = static_cast<int>(&runner - definition.bots.data());
  }
  if (definition.referee) {
    definition.fingerprints.push_back(fingerprint(game, definition.referee->program));
    referees::settle(definition);
  }
  return definition;
}

}  // namespace agon
