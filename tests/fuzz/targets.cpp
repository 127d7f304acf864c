#include "tests/fuzz/targets.h"

#include <nlohmann/json.hpp>
#include <zstd.h>

#include <cstdlib>
#include <fstream>

#include "bots/kept/kept.h"
#include "bots/kinds.h"
#include "bots/process/archive.h"
#include "bots/process/protocol.h"
#include "bots/process/spec.h"
#include "check/compare.h"
#include "cli/standings_text.h"
#include "games/battlesnake/serve/seated_bot.h"
#include "replay/agr.h"
#include "replay/official_files.h"
#include "replay/packing.h"
#include "replay/position.h"
#include "replay/render/art.h"
#include "replay/scenes/scenes.h"
#include "replay/timeline.h"
#include "replay/verify.h"
#include "report/report.h"
#include "runtime/checksum.h"
#include "runtime/env/observer.h"
#include "runtime/env/search_match.h"
#include "runtime/forward_model.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"
#include "runtime/text.h"
#include "tests/fuzz/live.h"
#include "tests/fuzz/support.h"
#include "tournament/export.h"
#include "tournament/referees/account.h"
#include "tournament/referees/engine_log.h"
#include "tournament/referees/games.h"
#include "tournament/referees/relay_protocol.h"
#include "tournament/store/sqlite.h"
#include "tournament/suite.h"
#include "tournament/tournament_file.h"
#include "tournament/trial.h"
#include "tournament/verify_run.h"
#include "tune/findings.h"
#include "tune/parameters.h"

namespace agon::fuzz {
namespace {

Path saved_as(std::string_view name, std::string_view input) {
  std::ofstream(scratch_folder() / name) << input;
  return scratch_folder() / name;
}

// Does what the commands do with a state.
void look_at(const Simulation& simulation) {
  static std::vector<render::Object> storage(render::default_max_objects);
  render::Scene scene(storage);
  for (const int seat : {whole_state, 0}) build_scene(simulation, seat, scene);
  json_text(simulation.snapshot());
  json_text(simulation.plain_view(0));
  for (const Observation& kind : observations_of(simulation.game()).kinds) {
    const Observer observer(simulation, kind.name);
    observer.observe(simulation.view(0).data(), 0, std::vector<std::byte>(observer.bytes()).data());
  }
  Placings placings;
  place_seats(simulation, {}, placings);
}

void play_a_few_ticks(Simulation& simulation, std::string_view bot_name = "random") {
  std::vector<std::unique_ptr<Bot>> bots;
  for (int seat = 0; seat < simulation.seats(); ++seat) {
    bots.push_back(simulation.game().make_bot(bot_name));
    bots.back()->start({simulation, seat, bot_seed(1, seat)});
  }
  look_at(simulation);
  const std::size_t size = simulation.game().action_type->size;
  for (int tick = 0; tick < 20 && !simulation.over(); ++tick) {
    std::string actions(simulation.seats() * size, '\0');
    for (const int seat : simulation.acting()) {
      const ActionBits bits = bots[seat]->play(simulation.view(seat).data(), tick);
      std::memcpy(&actions[seat * size], &bits, size);
    }
    simulation.step(actions);
  }
  look_at(simulation);
}

// The lines are a game, its seat count, its settings and the view of seat 0.
void view(std::string_view input) {
  std::vector<std::string_view> lines = split(input, '\n');
  lines.resize(4);
  const Game& game = game_named(lines[0]);
  const auto simulation = game.simulate(parse_object(*game.config_type, lines[2], "config").value(),
                                        parse_integer("seats", lines[1], 1, seat_limit));
  assume_view(*simulation, parse_json(lines[3]), /*seat=*/0, /*turn=*/20, /*seed=*/1);
  play_a_few_ticks(*simulation);
}

void play_back(const Replay& read) {
  verify(*simulate(read), read);
  Timeline timeline(read);
  for (const int tick : {read.ticks, 0}) {
    timeline.seek(tick);
    look_at(timeline.simulation());
  }
  if (const auto* official = read.game->extensions.find<OfficialFiles>()) official->write_log(read);
}

void replay(std::string_view input) { play_back(parse_agr(input, standard_games()).replay); }

// Each line is a row: its table's name and then its values, with tabs between. A stranger's tables
// need have no keys, so these have none. Actions are written with '0' added to each byte.
Path run_with_rows(std::string_view input) {
  Path path = saved_as("fuzz.db", "");
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE);
  database.exec(fmt::format(
      R"(PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = {};
      CREATE TABLE run(definition);
      CREATE TABLE matches(match INT, seed INT, ticks INT, hash INT, seats, actions);
      CREATE TABLE faults(match INT, tick INT, seat INT, fault, detail);
      CREATE TABLE notes(match INT, seat INT, missed_moves INT, log);
      CREATE TABLE by_tick(match INT, seat INT, json))",
      run_application_id));
  for (const std::string_view line : split(input, '\n')) {
    const std::vector<std::string_view> cells = split(line, '\t');
    if (cells.size() < 2) continue;
    constexpr auto tables = name_list("run", "matches", "faults", "notes", "by_tick");
    constexpr std::array columns{"?", "?, ?, ?, ?, ?, ?", "?, ?, ?, ?, ?", "?, ?, ?, ?", "?, ?, ?"};
    const std::size_t table = choose("table", cells[0], tables);
    SQLite::Statement row(database,
                          fmt::format("INSERT INTO {} VALUES({})", tables[table], columns[table]));
    const int values = std::min<int>(cells.size() - 1, row.getBindParameterCount());
    for (int column = 1; column <= values; ++column) row.bind(column, std::string(cells[column]));
    if (constexpr int actions = 6; values == actions) {
      std::string tape(cells[actions]);
      for (char& byte : tape) byte -= '0';
      std::string packed;
      pack_actions(tape, packed);
      row.bind(actions, packed.data(), static_cast<int>(packed.size()));
    }
    row.exec();
  }
  database.exec("COMMIT");
  return path;
}

// What standings, export, report, replay verify and the viewers do with a run.
void run_file(std::string_view input) {
  RunReader run(run_with_rows(input), standard_games());
  if (run.definition().tuning) findings_of(run);
  const Standings standings = compute_standings(run);
  const StandingsText text(run.definition(), standings);
  std::ignore = text.heading() + text.table() + text.cautions() + text.neighbours() +
                text.head_to_head() + text.against_each(run.definition().bots[0].name) +
                text.seats();
  run.work_out_causes();
  const ResultWriter writer(run.definition());
  fmt::memory_buffer lines;
  std::int64_t last = 0;
  run.for_each(Reading::results, [&](const MatchRecord& record) {
    writer.append_json_line(lines, record, ResultWriter::Numbered::yes);
    writer.append_csv_rows(lines, record);
    last = record.number;
  });
  const bool verified = verify_run(run.path(), standard_games(), 1).failed == 0;
  play_back(run.replay(last));
  make_report(run, standings, {}, {.replay_mb = 0, .matches = {last}});
  if (!verified) throw bad_input("a match does not verify.");
}

// Two bytes of size, and then packed actions without their checksum.
void packed_actions(std::string_view input) {
  std::uint16_t size = 0;
  input.remove_prefix(input.copy(reinterpret_cast<char*>(&size), sizeof size));
  const auto sum = std::bit_cast<std::array<char, 8>>(checksum(input));
  std::string actions;
  unpack_actions(std::string(input).append(sum.data(), 4), size, actions);
  std::string packed;
  std::string again;
  pack_actions(actions, packed);
  unpack_actions(packed, size, again);
  require(again == actions, "packing keeps the actions");
}

void definition(std::string_view input) {
  const Definition read = parse_definition(input, standard_games());
  const Schedule schedule(read);
  for (const std::int64_t number : {std::int64_t{0}, schedule.matches() - 1, match_limit - 1}) {
    for (const int bot : schedule[number].bots)
      require(bot >= 0 && bot < std::ssize(read.bots), "a schedule seats only the run's bots");
  }
  read.simulate()->reset(read.seed);
  if (!read.sequential_test.empty()) static_cast<void>(TrialRule(read));
  if (read.tuning) spec_at(read, schedule[schedule.matches() - 1], 0);
}

void parameters(std::string_view input) {
  for (const Parameter& parameter : read_parameters(saved_as("fuzz.csv", input))) {
    const Range& range = parameter.range;
    const double value = range.playable(range.min + range.span() / 3);
    require(value >= range.min && value <= range.max, "a value is in its range");
    require(parse_real("a value", parameter.text_of(value)) == value, "a bot gets the exact value");
  }
}

void kept_record(std::string_view input) { parse_kept_record("v1", input); }

// A baseline without its checksum.
void baseline(std::string_view input) {
  const Baseline read = parse_baseline(std::string(input) + hex(checksum(input)));
  first_change(read.state_type->type(), *game_named("battlesnake").snapshot_type);
  first_change(read.action_type->type(), *game_named("battlesnake").action_type);
  for (const HistoryBlock& block : read.blocks) const History history(block);
}

// A baseline's block before it is compressed, holding one Battlesnake match of three ticks.
void history(std::string_view input) {
  std::string packed(ZSTD_compressBound(input.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), input.data(), input.size(), 1));
  static Table table(game_named("battlesnake"), {"random", "random"}, {"max_ticks=3"});
  MatchRecord record;
  record.seed = match_seed(1, 0);
  record.ticks = 3;
  const std::string actions(table.play(record.seed).actions);
  static const Baseline baseline{.state_type = std::make_shared<StoredType>(
                                     schema_of(*table.simulation().game().snapshot_type))};
  Comparer(table.simulation(), baseline)
      .compare(record, {.seed = record.seed}, actions, {.ticks = 3}, History({0, 1, packed}));
}

void level(std::string_view input) {
  const Game& burger = game_named("burger");
  const std::array settings{"level_file=" + saved_as("fuzz.level", input).string()};
  const auto simulation = burger.simulate(burger.configure(settings).value(), input.size() % 2 + 1);
  simulation->reset(1);
  play_a_few_ticks(*simulation);
}

void official_position(std::string_view input) {
  const Game& game = game_named("battlesnake");
  const Position position = game.extensions.find<OfficialFiles>()->read_position(input, 1, {});
  const Object config = parse_object(*game.config_type, position.settings, "settings");
  const auto simulation = game.simulate(config.value(), static_cast<int>(position.players.size()));
  starting_state(position, *simulation, 1);
  play_a_few_ticks(*simulation);
}

void official_replay(std::string_view input) {
  const Game& game = game_named("battlesnake");
  play_back(game.extensions.find<OfficialFiles>()->read_replay(game, input, {}).replay);
}

// Each line is the body of a /move.
void served_requests(std::string_view input) {
  namespace serve = battlesnake::serve;
  const Game& game = game_named("battlesnake");
  serve::ServedGame served;
  serve::SeatedBot bot(game, game.make_bot("greedy"));
  const auto question = std::make_unique<serve::Question>();
  for (const std::string_view body : split(trimmed(input), '\n')) {
    served.take(serve::ApiRequest(body));
    served.write(*question);
    bot.move(*question);
    serve::stand_in_move(game, served);
  }
  bot.leave();
}

// Five lines: the game, the seat count, a built-in bot, the settings and a snapshot.
void snapshot(std::string_view input) {
  std::vector<std::string_view> lines = split(input, '\n');
  lines.resize(5);
  const Game& game = game_named(lines[0]);
  const auto seats = static_cast<int>(parse_integer("seats", lines[1], 1, seat_limit));
  const std::string_view bot = choose_named("bot", lines[2], game.bots).name;
  const auto simulation =
      game.simulate(parse_object(*game.config_type, lines[3], "settings").value(), seats);
  simulation->restore(parse_object(*game.snapshot_type, lines[4], "state").value());
  play_a_few_ticks(*simulation, bot);
}

void step_request(std::string_view input) {
  const Game& game = game_named("battlesnake");
  ForwardModel(game, game.configure({})).next_state(input);
}

void mesh(std::string_view input) {
  const render::Art art = render::load_art(input, "fuzz.art");
  for (const render::Shape& shape : art.shapes) render::faces_from_above(shape);
}

// A line for each bot. Only the built-in ones are opened.
void bot_spec(std::string_view input) {
  std::vector<Entrant> bots;
  for (const std::string_view line : split(input, '\n')) bots.push_back(parse_entrant(line, "/"));
  const Game& game = game_named("battlesnake");
  name_entrants(game, bots);
  BotContext context(game, {});
  for (const Entrant& bot : bots) {
    if (kind_of(game, bot).built_in) open_bot(context, bot);
  }
}

void bot_archive(std::string_view input) {
  const Path folder = scratch_folder() / "unpacked";
  remove_all(folder);
  create_directory(folder);
  unpack_archive(saved_as("fuzz.zip", input), folder);
}

void bot_reply(std::string_view input) {
  const OutputLine line = parse_output_line(input, *game_named("trek").action_type);
  require(line.is_object || !line.has_action, "only an object has an action");
  if (!line.is_object) throw bad_input("not a reply.");
}

void bot_manifest(std::string_view input) {
  command_of({.spec = "entrant:.", .folder = saved_as("bot.toml", input).parent_path()});
}

void suite(std::string_view input) {
  const Suite read = read_suite(saved_as("suite.toml", input), standard_games());
  for (const SuitePosition& position : read.positions)
    std::ignore = position.accepts(*read.game->action_type, 0);
  const Suite again = read_suite(saved_as("suite.toml", suite_text(read)), standard_games());
  if (again.positions != read.positions) std::abort();
}

void tournament_file(std::string_view input) {
  Choices choices = read_tournament_file(saved_as("fuzz.toml", input));
  // Defining a run would try out its submissions.
  choices.entrants.reset();
  std::erase_if(choices.bots, [](const Entrant& bot) {
    return !kind_of(game_named("battlesnake"), bot).built_in;
  });
  // To define a referee's game is to start its program.
  if (referees::game_of_spec(choices.game) != nullptr) return;
  const Schedule schedule(define(choices, standard_games()));
}

// What a referee printed, and after a form feed its log. The first byte gives the seats.
void referee_result(std::string_view input) {
  const int seats = input.empty() ? 1 : 1 + (input[0] & 3);
  input.remove_prefix(std::min<std::size_t>(input.size(), 1));
  const std::size_t log_start = std::min(input.find('\f'), input.size());
  try {
    referees::RefereeResult result = referees::read_result(input.substr(0, log_start), "", seats);
    result.log = input.substr(std::min(log_start + 1, input.size()));
    if (!referees::read_engine_log(result)) referees::blame_minus_one(result);
    referees::placings_of(result, false);
    const referees::Account account{result.data, {{result.seats[0].data}}};
    referees::parse_account(referees::account_text(account), 1);
  } catch (const referees::RefereeFailure& failure) {
    throw bad_input("{}", failure.what);
  }
}

void relay_lines(std::string_view input) {
  constexpr int seats = 3;
  referees::RefereeResult result{.seats = std::vector<referees::SeatResult>(seats)};
  try {
    for (const std::string_view line : split(input, '\n'))
      referees::take_verdict(referees::parse_relay_line(line, seats), 0, result);
  } catch (const referees::RefereeFailure& failure) {
    throw bad_input("{}", failure.what);
  }
  referees::placings_of(result, false);
}

}  // namespace

bool Target::accepts(std::string_view input) const {
  try {
    read(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::span<const Target> targets() {
  static constexpr auto table = std::to_array<Target>({
      {"baseline", baseline},
      {"bot_archive", bot_archive},
      {"bot_manifest", bot_manifest},
      {"bot_reply", bot_reply},
      {"bot_spec", bot_spec},
      {"commands", commands},
      {"definition", definition},
      {"history", history},
      {"kept_record", kept_record},
      {"level", level},
      {"live_socket", live_socket},
      {"mesh", mesh},
      {"official_position", official_position},
      {"official_replay", official_replay},
      {"packed_actions", packed_actions},
      {"parameters", parameters},
      {"play_commands", play_commands},
      {"referee_result", referee_result},
      {"relay_lines", relay_lines},
      {"replay", replay},
      {"run_file", run_file},
      {"served_requests", served_requests},
      {"snapshot", snapshot},
      {"step_request", step_request},
      {"suite", suite},
      {"tournament_file", tournament_file},
      {"trek_master", trek_master},
      {"view", view},
  });
  return table;
}

}  // namespace agon::fuzz
