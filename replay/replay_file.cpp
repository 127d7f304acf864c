#include "replay/replay_file.h"

#include <nlohmann/json.hpp>

#include "replay/official_files.h"
#include "replay/playback.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::size_t replay_file_limit = 1024 * mebibyte;

Replay replay_of(const Position& position, const Game& game) {
  Replay replay{.game = &game,
                .settings = position.settings,
                .bots = position.players,
                .seed = position.seed.value_or(1),
                .start = json_text(position.snapshot.value())};
  const std::unique_ptr<Simulation> simulation = simulate(replay);
  rewind(*simulation, replay);
  note_result(replay, *simulation);
  return replay;
}

// A position is a replay of no ticks. A line of `replay dump` names no game, so it is of the one
// whose fields its state has.
Replay replay_of(const Json& position, Games games) {
  const auto has_its_fields = [&](const Game& game) {
    const Json& state = position["state"];
    const auto is_there = [&](const Field& field) {
      return field.note.added_later || !field.note.shown_if.empty() || has_key(state, field.name);
    };
    return std::ranges::all_of(game.snapshot_type->fields, is_there);
  };
  const auto fitting = std::ranges::find_if(games, has_its_fields);
  const bool is_named = position.contains("game") && position["game"].is_string();
  if (!is_named && fitting == games.end())
    throw bad_input(R"(the position names no game. Add "game":"NAME" to it.)");
  const Game& game = is_named ? find_game(games, position["game"].get<std::string>()) : *fitting;
  return replay_of(parse_position(position, game), game);
}

ReplayFile parse_replay_file(std::string_view text, const Path& path, Games games) {
  const std::string_view content = trimmed(without_byte_order_mark(text));
  if (!content.starts_with('{') && !content.starts_with('[')) return {parse_agr(text, games)};
  if (const std::optional<Json> position = position_json(content, std::nullopt)) {
    if (text_after(content, "\n{\"tick\":"))
      throw bad_input(
          "a dump has no settings, so it is no replay. Give one of its lines, or the replay "
          "itself.");
    return {{.replay = replay_of(*position, games), .checksum_holds = true}};
  }
  for (const Game& game : games) {
    const auto* official = game.extensions.find<OfficialFiles>();
    if (official == nullptr) continue;
    OfficialReplay read = official->read_replay(game, content, path);
    return {{.replay = std::move(read.replay), .checksum_holds = true}, read.broken_rule};
  }
  return {parse_agr(text, games)};
}

}  // namespace

void ReplayFile::require_sound() const {
  require_unaltered();
  if (!broken_rule) return;
  throw bad_input("{}. Correct those in the file, or download it again.", broken_rule->reason);
}

ReplayFile read_replay_file(const Path& path, Games games) {
  const std::string text = read_bytes(path, "a replay", replay_file_limit);
  try {
    return parse_replay_file(text, path, games);
  } catch (const Error& error) {
    throw error.within(path.string());
  }
}

}  // namespace agon
