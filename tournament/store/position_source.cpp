#include "tournament/store/position_source.h"

#include <nlohmann/json.hpp>

#include <limits>

#include "replay/agr.h"
#include "replay/official_files.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

constexpr std::size_t file_limit = 256 * mebibyte;

struct PositionSource {
  std::string_view replay_or_file;
  std::optional<int> tick;
};

PositionSource split_off_tick(std::string_view source) {
  std::error_code unknown;
  const std::size_t colon = source.rfind(':');
  if (colon == std::string_view::npos || exists(Path(source), unknown)) return {source};
  const std::string_view front = source.substr(0, colon);
  const ReplaySource named = parse_replay_source(front);
  if (named.is_run && !named.match) return {source};
  return {front,
          parse_integer("the tick", source.substr(colon + 1), 0, std::numeric_limits<int>::max())};
}

Position position_in(const Replay& replay, std::optional<int> tick, const Game& game) {
  if (replay.game == &game) return position_at(replay, tick.value_or(0));
  throw bad_input("this is a replay of {0}, not of {1}. Give {0} as the game.", replay.game->name,
                  game.name);
}

Position position_in(std::string_view text, const Path& path, std::optional<int> tick,
                     const Game& game, Games games) {
  if (const std::optional<Json> own = position_json(text, tick)) return parse_position(*own, game);
  const auto* official = game.extensions.find<OfficialFiles>();
  if (official != nullptr && !trimmed(text).starts_with("agon"))
    return official->read_position(text, tick, path);
  const AgrContents contents = parse_agr(text, games);
  contents.require_unaltered();
  return position_in(contents.replay, tick, game);
}

}  // namespace

Position load_position(std::string_view source, const Game& game, Games games) {
  const auto [file, tick] = split_off_tick(source);
  if (parse_replay_source(file).is_run) return position_in(load_replay(file, games), tick, game);
  const bool has_more = game.extensions.find<OfficialFiles>() != nullptr;
  const std::string text =
      read_text(file, has_more ? "a replay, a request body or a log" : "a replay", file_limit);
  try {
    return position_in(text, file, tick, game, games);
  } catch (const Error& error) {
    throw error.within(printable(file));
  }
}

}  // namespace agon
