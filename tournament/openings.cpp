#include "tournament/openings.h"

#include <fmt/format.h>

#include "replay/packing.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"
#include "tournament/store/position_source.h"

namespace agon {
namespace {

constexpr int opening_attempts = 1'000;
constexpr std::size_t positions_limit_bytes = 16 * mebibyte;

// A folder stands for its files, in the order of their names.
std::vector<std::string> position_sources(std::span<const Path> paths) {
  std::vector<std::string> sources;
  for (const Path& path : paths) {
    if (std::error_code unknown; !is_directory(path, unknown)) {
      sources.push_back(path);
      continue;
    }
    const auto first = std::ssize(sources);
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      if (entry.is_regular_file() && !entry.path().filename().string().starts_with('.'))
        sources.push_back(entry.path());
    }
    if (std::ssize(sources) == first) {
      throw bad_input("the folder {} holds no position. Write some with `replay export`.",
                      printable(path.string()));
    }
    std::sort(sources.begin() + first, sources.end());
  }
  if (std::ssize(sources) <= position_limit) return sources;
  throw bad_input("a run takes at most {}, not {}.",
                  counted(position_limit, "position", "positions"), sources.size());
}

MatchStart start_before_opening(const Definition& definition, const Fixture& fixture) {
  MatchStart start{fixture.seed};
  if (definition.positions.empty()) return start;
  const std::int64_t seed_index = seed_index_of(definition, fixture.number);
  const std::string& text = definition.positions[seed_index % definition.positions.size()];
  start.position = parse_object(*definition.game->snapshot_type, text, "position");
  redraw_streams(*start.position, fixture.seed);
  return start;
}

// Plays on from the present state, and stops early if the match ends.
std::string play_randomly(Simulation& simulation, int ticks, Seed seed) {
  const std::size_t size = simulation.game().action_type->size;
  std::vector<std::unique_ptr<Bot>> bots;
  for (int seat = 0; seat < simulation.seats(); ++seat)
    bots.emplace_back(simulation.game().make_bot("random"))
        ->start({simulation, seat, bot_seed(seed, seat), 0});
  std::string tape;
  for (int tick = 0; tick < ticks && !simulation.over(); ++tick) {
    std::string actions(bots.size() * size, '\0');
    for (const int seat : simulation.acting()) {
      static_cast<void>(simulation.legal(seat));
      const ActionBits action = bots[seat]->play(simulation.view(seat).data(), tick);
      std::memcpy(&actions[seat * size], &action, size);
    }
    simulation.step(actions);
    tape += actions;
  }
  return tape;
}

}  // namespace

std::vector<std::string> load_positions(Choices& choices, const Game& game, Games games) {
  std::vector<std::string> snapshots;
  std::size_t bytes = 0;
  std::unique_ptr<Simulation> simulation;
  for (const std::string& source : position_sources(choices.positions)) {
    game.require(&Game::can_restore, "--positions");
    const Position position = load_position(source, game, games);
    try {
      if (!simulation) {
        choices.base_settings = position.settings;
        if (!choices.seats) choices.seats = position.players.size();
        simulation = game.simulate(choices.settings_for(game).value(), *choices.seats);
      }
      if (std::ssize(position.players) != simulation->seats())
        throw bad_input("it has {} seats, but the run has {}. Give positions of one kind.",
                        position.players.size(), simulation->seats());
      Choices own = choices;
      own.base_settings = position.settings;
      for (const auto& [field, here, run] :
           differences(own.settings_for(game).value(), choices.settings_for(game).value(), 1)) {
        throw bad_input(
            "its setting {0} is {1}, but that of the first position is {2}. Choose one with --set "
            "{0}=VALUE.",
            field, excerpt(here), excerpt(run));
      }
      snapshots.push_back(
          json_text(starting_state(position, *simulation, position.seed.value_or(0)).value()));
    } catch (const Error& error) {
      throw error.within(printable(source));
    }
    bytes += snapshots.back().size();
    if (bytes > positions_limit_bytes)
      throw bad_input("the positions take over {} MiB. Use fewer.",
                      positions_limit_bytes / mebibyte);
  }
  return snapshots;
}

MatchStart draw_start(const Definition& definition, const Fixture& fixture,
                      Simulation& simulation) {
  MatchStart start = start_before_opening(definition, fixture);
  if (definition.opening_ticks == 0) return start;
  for (int attempt = 0; attempt < opening_attempts; ++attempt) {
    start.begin(simulation);
    std::string tape =
        play_randomly(simulation, definition.opening_ticks, match_seed(fixture.seed, attempt));
    if (simulation.over()) continue;
    start.opening = std::move(tape);
    return start;
  }
  throw bad_input("random play ended the match within {} each of {} times. Lower --opening-ticks.",
                  counted(definition.opening_ticks, "tick", "ticks"),
                  fmt::group_digits(opening_attempts));
}

MatchStart unpack_start(const Definition& definition, const MatchRecord& record,
                        std::string& actions) {
  const std::size_t tick_bytes = record.bots.size() * definition.game->action_type->size;
  const std::size_t opening_bytes = definition.opening_ticks * tick_bytes;
  unpack_actions(record.packed_actions, opening_bytes + record.ticks * tick_bytes, actions);
  MatchStart start = start_before_opening(definition, record);
  start.opening = actions.substr(0, opening_bytes);
  actions.erase(0, opening_bytes);
  return start;
}

}  // namespace agon
