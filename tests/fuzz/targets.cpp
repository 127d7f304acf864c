#include "tests/fuzz/targets.h"

#include <unistd.h>
#include <zstd.h>

#include <cstdlib>
#include <fstream>

#include "bots/process/spec.h"
#include "cli/live/galaxy/messages.h"
#include "games/games.h"
#include "replay/agr.h"
#include "replay/packing.h"
#include "replay/position.h"
#include "replay/verify.h"
#include "replay/viewer/deck.h"
#include "replay/viewer/viewpoint.h"
#include "runtime/checksum.h"
#include "runtime/forward_model.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"
#include "runtime/text.h"
#include "tournament/check/compare.h"
#include "tournament/schedule.h"
#include "tournament/statistics/sequential_test.h"
#include "tournament/tournament_file.h"

namespace agon::fuzz {
namespace {

const Game& game_named(std::string_view name) { return find_game(standard_games(), name); }

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// Puts the input in a folder that is removed at exit.
Path saved_as(std::string_view name, std::string_view input) {
  static const struct Folder {
    Path path = std::filesystem::temp_directory_path() / fmt::format("agon-fuzz-{}", getpid());
    Folder() { create_directory(path); }
    ~Folder() { remove_all(path); }
  } folder;
  std::ofstream(folder.path / name) << input;
  return folder.path / name;
}

// Does what the commands do with a state.
void look_at(const Simulation& simulation) {
  static std::vector<render::Object> storage(render::default_max_objects);
  render::Scene scene(storage);
  for (const int seat : {whole_state, 0}) build_scene(simulation, seat, scene);
  json_text(simulation.snapshot());
  json_text(simulation.plain_view(0));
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

void replay(std::string_view input) {
  const Replay read = parse_agr(input, standard_games()).replay;
  verify(*simulate(read), read);
  Timeline timeline(read);
  for (const int tick : {read.ticks, 0}) {
    timeline.seek(tick);
    look_at(timeline.simulation());
  }
  if (read.game->official_log != nullptr) read.game->official_log(read);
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
  if (!read.sequential_test.empty()) parse_plan(read.sequential_test);
}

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
  Comparer(table.simulation()).compare(record, actions, {.ticks = 3}, History({0, 1, packed}));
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
  const Position position = game.official_position(input, 1);
  const Object config = parse_object(*game.config_type, position.settings, "settings");
  const auto simulation = game.simulate(config.value(), static_cast<int>(position.players.size()));
  starting_state(position, *simulation, 1);
  play_a_few_ticks(*simulation);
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
  name_entrants(bots);
  for (const Entrant& bot : bots) {
    if (kind_of(bot) == BotKind::built_in) open_bot(game_named("battlesnake"), bot, {});
  }
}

void bot_manifest(std::string_view input) {
  command_of({.spec = "entrant:.", .folder = saved_as("bot.toml", input).parent_path()});
}

void tournament_file(std::string_view input) {
  Choices choices = read_tournament_file(saved_as("fuzz.toml", input));
  // Defining a run would try out its submissions.
  choices.entrants.reset();
  std::erase_if(choices.bots, [](const Entrant& bot) { return kind_of(bot) != BotKind::built_in; });
  const Schedule schedule(define(choices, standard_games()));
}

// The replay viewer's commands, but not those that open files.
void commands(std::string_view input) {
  static const Replay match = [] {
    Table table(game_named("battlesnake"), {"random", "random"}, {"max_ticks=30"});
    const PlayedMatch& played = table.play(1);
    return Replay{.game = &table.simulation().game(),
                  .settings = json_text(table.simulation().config()),
                  .bots = {"one", "two"},
                  .seed = 1,
                  .ticks = played.ticks,
                  .actions = std::string(played.actions)};
  }();
  viewer::CommandRegistry registry;
  viewer::Deck deck(std::array{&match});
  viewer::Viewpoint viewpoint;
  deck.add_commands(registry);
  viewpoint.add_commands(registry, match.seats());
  for (const std::string_view line : split(input, '\n')) registry.run(line);
}

void live_socket(std::string_view input) {
  using namespace galaxy;
  while (!input.empty()) {
    const Parsed parsed = parse_message(input, master_message_limit);
    if (parsed.status != Parsed::Status::whole) throw bad_input("not a whole message.");
    std::string again;
    append_message(again, parsed.message);
    require(again == input.substr(0, parsed.size), "a message has one spelling");
    input.remove_prefix(parsed.size);
  }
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
      {"bot_manifest", bot_manifest},
      {"bot_spec", bot_spec},
      {"commands", commands},
      {"definition", definition},
      {"history", history},
      {"level", level},
      {"live_socket", live_socket},
      {"mesh", mesh},
      {"official_position", official_position},
      {"packed_actions", packed_actions},
      {"replay", replay},
      {"snapshot", snapshot},
      {"step_request", step_request},
      {"tournament_file", tournament_file},
  });
  return table;
}

}  // namespace agon::fuzz
