#include "replay/position.h"

#include <nlohmann/json.hpp>

#include "replay/playback.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_number.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {
namespace {

// `to` is part of an Object, which may be written.
void copy_streams(Value from, Value to) {
  const Type& type = from.type();
  if (type.kind == Type::Kind::stream) const_cast<Stream&>(to.as<Stream>()) = from.as<Stream>();
  for (const Field& field : type.fields) copy_streams(from[field], to[field]);
  if (type.item == nullptr) return;
  for (int index = 0; index < std::min(from.size(), to.size()); ++index)
    copy_streams(from[index], to[index]);
}

// No file of an official engine has this key, though a snake may have it as its name.
bool mentions_state_key(std::string_view text) {
  while (const std::optional<std::string_view> rest = text_after(text, R"("state")")) {
    text = trimmed(*rest);
    if (text.starts_with(':')) return true;
  }
  return false;
}

}  // namespace

Position position_at(const Replay& replay, std::int64_t tick) {
  if (tick > replay.ticks) {
    throw bad_input("there is no tick {}. Choose one before the last, {}.", tick, replay.ticks);
  }
  Playback playback(replay);
  playback.seek(static_cast<int>(tick));
  return {replay.settings, Object(playback.simulation().snapshot()), replay.bots, replay.seed};
}

std::string position_text(const Position& position, const Game& game) {
  Json json{{"game", game.name},
            {"settings", parse_json(position.settings)},
            {"players", position.players}};
  if (position.you) json["you"] = *position.you;
  if (position.seed) json["seed"] = *position.seed;
  json["state"] = json_of(position.snapshot.value());
  return json_text(json) + '\n';
}

std::optional<Json> position_json(std::string_view text, std::optional<int> tick) {
  text = trimmed(text);
  if (!text.starts_with('{') || !mentions_state_key(text)) return std::nullopt;
  const std::vector<std::string_view> lines = split(text, '\n');
  if (starts_with_name(lines[0], R"({"tick":)") && trimmed(lines[0]).ends_with('}')) {
    const std::string opening = tick ? fmt::format(R"({{"tick":{},)", *tick) : "";
    const auto line =
        std::ranges::find_if(lines, [&](auto each) { return starts_with_name(each, opening); });
    if (line == lines.end())
      throw bad_input("there is no tick {}. Choose one that a line of the file has.", *tick);
    text = *line;
  }
  Json json = parse_json(text);
  if (!has_key(json, "state")) return std::nullopt;
  constexpr auto keys =
      name_list("game", "settings", "players", "you", "seed", "state", "tick", "actions");
  return std::optional<Json>(std::in_place, with_known_keys(std::move(json), keys));
}

Position parse_position(const Json& json, const Game& game) {
  assert(json.contains("state"));
  const Json named = json.value("game", Json(game.name));
  if (!named.is_string() || !same_name(named.get<std::string>(), game.name))
    throw bad_input("this is a position of {}, not of {}.", excerpt(json_text(named)), game.name);
  Position position{json_text(json.value("settings", Json::object())), Object(*game.snapshot_type)};
  read_json(json["state"], position.snapshot, "state");
  if (json.contains("seed")) position.seed = whole_number_at<Seed>(json, "seed");
  // A line of `replay dump` names no players, but has an action for each.
  const Json seats = json.value("players", json.value("actions", Json()));
  if (!seats.is_array() || seats.size() > seat_limit)
    throw bad_input(R"(the position needs a list of "players", with a name for each seat.)");
  for (const Json& player : seats) {
    const bool is_named = json.contains("players") && player.is_string();
    position.players.push_back(is_named ? player.get<std::string>()
                                        : fmt::format("seat {}", position.players.size()));
  }
  if (json.contains("you"))
    position.you = parse_integer("you", json_text(json["you"]), 0, std::ssize(seats) - 1);
  return position;
}

Object starting_state(const Position& position, Simulation& simulation, Seed seed) {
  Object snapshot = position.snapshot;
  simulation.reset(seed);
  if (seed != position.seed) copy_streams(simulation.snapshot(), snapshot.value());
  try {
    simulation.restore(snapshot.value());
  } catch (const Error& error) {
    throw error.within("the position");
  }
  if (!simulation.over()) return Object(simulation.snapshot());
  throw bad_input(
      "the game is over in this position. Choose an earlier one, or raise max_ticks with --set.");
}

}  // namespace agon
