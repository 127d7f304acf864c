#include "tournament/referees/games.h"

#include "bots/kinds.h"
#include "bots/process/log.h"
#include "bots/process/spec.h"
#include "runtime/json.h"
#include "runtime/no_state.h"
#include "runtime/text.h"
#include "tournament/referees/codingame.h"
#include "tournament/referees/command_referee.h"
#include "tournament/referees/relay.h"

namespace agon::referees {
namespace {

constexpr std::string_view program_prefix = "cmd:";

struct RelaySettings : Settings {
  static constexpr void fields(auto&& field) {
    field("lower_is_better", &Settings::lower_is_better, {.about = "the lowest score wins"});
    field("match_seconds", &Settings::match_seconds,
          {.min = 1, .max = 86'400, .about = "time that the referee has for a match"});
    field("log_kb", &Settings::log_kb,
          {.min = 0, .max = 1 << 18, .about = "compressed size at which a match's log is cut"});
  }
};

struct CommandSettings : Settings {
  static constexpr void fields(auto&& field) {
    RelaySettings::fields(field);
    field("minus_one_fails", &Settings::minus_one_fails,
          {.about = "without a log to tell, a score of -1 is a fault"});
  }
};

struct CodinGameSettings : Settings {
  static constexpr void fields(auto&& field) {
    CommandSettings::fields(field);
    field("league", &Settings::league,
          {.min = 0, .max = 100, .about = "the league level; 0 leaves it to the referee"});
    field("warm", &Settings::warm, {.about = "play many matches in one JVM"});
  }
};

Game game_without_state(std::string_view name, int max_seats, const Type& settings) {
  Game game;
  game.name = name;
  game.max_seats = max_seats;
  game.config_type = &settings;
  // A baseline describes these two, even where it holds none.
  game.snapshot_type = game.action_type = &type_of<bool>();
  game.make_simulation = [](const Game&, Value, int) -> std::unique_ptr<Simulation> {
    throw needs_state();
  };
  return game;
}

std::string as_written(std::string_view text, const Path& /*folder*/) { return std::string(text); }

const auto& protocols() {
  static const std::array table{
      // All of its bots may think at once, while the referee waits on a core of its own.
      Protocol{.game = game_without_state("referee", seat_limit, type_of<CommandSettings>()),
               .command = as_written,
               .settle = settle_command,
               .open = open_command,
               .cores = [](int seats) { return seats + 1; }},
      // The engine asks one bot at a time.
      Protocol{.game = game_without_state("codingame", 8, type_of<CodinGameSettings>()),
               .command = codingame_command,
               .settle = settle_codingame,
               .prepare = prepare_codingame,
               .open = open_codingame,
               .cores = [](int /*seats*/) { return 2; }},
      // A seat is a single digit.
      Protocol{.game = game_without_state("relay", 10, type_of<RelaySettings>()),
               .command = as_written,
               .settle = settle_relay,
               .prepare = prepare_relay,
               .open = open_relay,
               .cores = [](int /*seats*/) { return 1; },
               .starts_bots = false}};
  return table;
}

const Protocol* protocol_of_spec(std::string_view spec) {
  const std::size_t colon = spec.find(':');
  for (const Protocol& protocol : protocols()) {
    if (colon != std::string_view::npos && same_name(spec.substr(0, colon), protocol.game.name))
      return &protocol;
  }
  return nullptr;
}

void require_sandboxing(const Definition& definition) {
  if (!protocol_of(definition).starts_bots) return;
  throw bad_input(
      "this referee starts the bots itself, so agon can neither sandbox nor limit them. For "
      "entrants and --sandbox, use a referee that speaks the relay protocol, as relay:COMMAND.");
}

void check_bots(const Definition& definition, bool has_entrants) {
  for (const Entrant& bot : definition.bots) {
    const BotKind& kind = kind_of(*definition.game, bot);
    if (kind.untrusted) require_sandboxing(definition);
    if (kind.has_process) continue;
    throw bad_input("bot '{}' cannot play: a referee's bots are programs. Write -b 'cmd:COMMAND'.",
                    printable(bot.name.empty() ? excerpt(bot.spec) : bot.name));
  }
  if (definition.bots.empty() && !has_entrants)
    throw bad_input("a referee's game has no bots of its own. Give each as -b 'cmd:COMMAND'.");
  if (has_entrants) require_sandboxing(definition);
  const BotLimits& limits = definition.limits;
  if (limits.sandbox) require_sandboxing(definition);
  const BotLimits usual;
  if (protocol_of(definition).starts_bots &&
      (limits.move_ms != usual.move_ms || limits.bank_ms != usual.bank_ms ||
       limits.memory_mb != usual.memory_mb)) {
    fmt::print(stderr,
               "This referee starts the bots and keeps their time, so --move-ms, --bank-ms and "
               "--memory-mb change nothing.\n");
  }
}

}  // namespace

const Game* game_of_spec(std::string_view spec) {
  const Protocol* protocol = protocol_of_spec(spec);
  return protocol != nullptr ? &protocol->game : nullptr;
}

const Game* game_named(std::string_view name) { return game_of_spec(std::string(name) + ':'); }

Entrant program_of_spec(std::string_view spec, const Path& folder) {
  try {
    const std::string command =
        protocol_of_spec(spec)->command(trimmed(spec.substr(spec.find(':') + 1)), folder);
    return {.name = "referee",
            .spec = std::string(program_prefix) + command,
            .folder = CommandLine::parse(command, folder).folder};
  } catch (const Error& error) {
    throw error.within("the referee");
  }
}

std::string spec_of(const Game& game, std::string_view program_spec) {
  std::string_view command = program_spec.substr(program_spec.find(':') + 1);
  if (game_named(game.name) == game_of_spec("codingame:") && command.starts_with(jar_command))
    command.remove_prefix(jar_command.size());
  return fmt::format("{}:{}", game.name, command);
}

void check_table(const Definition& definition, bool has_entrants) {
  const Game& game = *definition.game;
  if (definition.seats < 1 || definition.seats > game.max_seats)
    throw bad_input("a match under {}: has 1 to {} seats, not {}.", game.name, game.max_seats,
                    definition.seats);
  check_bots(definition, has_entrants);
}

void settle(Definition& definition) {
  try {
    protocol_of(definition).settle(definition);
  } catch (const Error& error) {
    throw error.code() == ExitCode::machine_failed ? without_secrets(error, definition) : error;
  }
}

void try_out(const Definition& definition) {
  try {
    require_program(launch_of(definition).command);
  } catch (const Error& error) {
    throw error.within("the referee");
  }
  if (const auto prepare = protocol_of(definition).prepare) prepare(definition);
}

const Protocol& protocol_of(const Definition& definition) {
  assert(definition.referee);
  return *std::ranges::find(protocols(), definition.game,
                            [](const Protocol& protocol) { return &protocol.game; });
}

Settings parse_settings(std::string_view json) {
  return parse_object(type_of<CodinGameSettings>(), json, "settings")
      .value()
      .as<CodinGameSettings>();
}

int cores_per_match(const Definition& definition) {
  return protocol_of(definition).cores(definition.seats);
}

Launch launch_of(const Definition& definition) {
  const Entrant& program = definition.referee->program;
  return {.command = command_of(program), .keeps_time = protocol_of(definition).starts_bots};
}

Patience patience_of(const Definition& definition) {
  using std::chrono::milliseconds;
  const Duration start = milliseconds(definition.limits.start_ms);
  // A referee that starts the bots may be waiting for a silent one, as Halite's does for 30 s.
  return {.idle = protocol_of(definition).starts_bots ? 3 * start + milliseconds(2'000) : start,
          .match = std::chrono::seconds(definition.referee->settings.match_seconds)};
}

Error without_secrets(const Error& error, const Definition& definition) {
  return {error.code(), Redactor(*definition.game, definition.programs()).message(error.what())};
}

Error kept_failing(const RefereeFailure& failure, std::string_view when) {
  return machine_failed("the referee failed {} times {}. The last time, it {}.{}", tries_per_match,
                        when, failure.what, quoted_ending(failure.output));
}

}  // namespace agon::referees
