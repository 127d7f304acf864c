#include "replay/position.h"

#include "replay/playback.h"
#include "runtime/error.h"

namespace agon {
namespace {

void copy_streams(Value from, std::byte* to) {
  const Type& type = from.type();
  if (type.kind == Type::Kind::stream) std::memcpy(to, from.data(), type.size);
  for (const Field& field : type.fields) copy_streams(from[field], to + field.offset);
  if (type.kind != Type::Kind::list && type.kind != Type::Kind::array) return;
  for (int index = 0; index < from.size(); ++index) {
    copy_streams(from[index], to + (from[index].data() - from.data()));
  }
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

Object starting_state(const Position& position, Simulation& simulation, Seed seed) {
  Object snapshot = position.snapshot;
  simulation.reset(seed);
  if (seed != position.seed) copy_streams(simulation.snapshot(), snapshot.data());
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
