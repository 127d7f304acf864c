#include "replay/playback.h"

#include <nlohmann/json.hpp>

#include "runtime/json.h"

namespace agon {
namespace {

constexpr int keyframe_ticks = 256;

template <class Timed>
std::span<const Timed> from_tick(const std::vector<Timed>& items, int tick) {
  return {std::ranges::lower_bound(items, tick, {}, &Timed::tick), items.end()};
}

// Applies all that precedes a tick's step. Returns the next tick that has any such thing.
int begin_tick(Simulation& simulation, const Replay& replay, int tick) {
  auto events = from_tick(replay.events, tick);
  for (; !events.empty() && events.front().tick == tick; events = events.subspan(1)) {
    simulation.apply(parse_object(*replay.game->event_type, events.front().json, "event").value());
  }
  auto forfeits = from_tick(replay.forfeits, tick);
  for (; !forfeits.empty() && forfeits.front().tick == tick; forfeits = forfeits.subspan(1)) {
    simulation.forfeit(forfeits.front().seat);
  }
  return std::min(events.empty() ? replay.ticks : events.front().tick,
                  forfeits.empty() ? replay.ticks : forfeits.front().tick);
}

// Stops early at a state that has something imposed on it.
int take_steps(Simulation& simulation, const Replay& replay, int from, int to) {
  const std::size_t bytes = replay.tick_bytes();
  const auto imposed = from_tick(replay.imposed, from + 1);
  if (!imposed.empty()) to = std::min(to, imposed.front().tick);
  from += simulation.step(Tape(replay.actions).substr(from * bytes, (to - from) * bytes));
  if (!imposed.empty() && imposed.front().tick == from) impose(simulation, imposed.front().json);
  return from;
}

Error over_too_soon(const Replay& replay, int tick) {
  return damaged_replay(fmt::format("its game is over at tick {} of {}", tick, replay.ticks));
}

}  // namespace

std::unique_ptr<Simulation> simulate(const Replay& replay) {
  const Object config = parse_object(*replay.game->config_type, replay.settings, "settings");
  return replay.game->simulate(config.value(), replay.seats());
}

void rewind(Simulation& simulation, const Replay& replay) {
  std::optional<Object> start;
  if (!replay.start.empty())
    start = parse_object(*replay.game->snapshot_type, replay.start, "start");
  begin_match(simulation, replay.seed, start ? std::optional(start->value()) : std::nullopt,
              replay.opening);
}

void impose(Simulation& simulation, std::string_view fields) {
  Object snapshot(simulation.snapshot());
  read_json(parse_json(fields), snapshot, "state");
  simulation.restore(snapshot.value());
}

int advance(Simulation& simulation, const Replay& replay, int from, int to) {
  while (from < to && !simulation.over()) {
    const int quiet_until = begin_tick(simulation, replay, from);
    from = take_steps(simulation, replay, from, std::min(to, quiet_until));
  }
  return from;
}

void note_result(Replay& replay, const Simulation& simulation) {
  replay.hash = simulation.hash();
  replay.stopped_early = !simulation.over();
  place_seats(simulation, replay.forfeits, replay.placings);
}

Playback::Playback(const Replay& replay) : replay_(&replay), simulation_(simulate(replay)) {
  rewind(*simulation_, replay);
  keep_keyframe();
}

void Playback::seek(int tick) {
  tick = std::clamp(tick, 0, replay_->ticks);
  const int nearest = std::min(tick / keyframe_ticks, static_cast<int>(keyframes_.size()) - 1);
  if (keyframes_.empty() && tick < tick_) {
    rewind(*simulation_, *replay_);
    tick_ = 0;
  } else if (tick < tick_ || nearest * keyframe_ticks > tick_) {
    simulation_->set_state(keyframes_[nearest]);
    tick_ = nearest * keyframe_ticks;
  }
  while (tick_ < tick) {
    const int stop = std::min(tick, (tick_ / keyframe_ticks + 1) * keyframe_ticks);
    tick_ = advance(*simulation_, *replay_, tick_, stop);
    if (tick_ < stop) throw over_too_soon(*replay_, tick_);
    keep_keyframe();
  }
}

bool Playback::step() {
  if (tick_ == replay_->ticks) return false;
  if (simulation_->over()) throw over_too_soon(*replay_, tick_);
  // A forfeit can end the game, and with it everyone's turn, after the others have acted.
  acted_ = simulation_->acting();
  begin_tick(*simulation_, *replay_, tick_);
  acted_ = acted_ | simulation_->acting();
  for (const Forfeit& forfeit : replay_->forfeits) {
    if (forfeit.tick <= tick_) acted_.remove(forfeit.seat);
  }
  tick_ = take_steps(*simulation_, *replay_, tick_, tick_ + 1);
  keep_keyframe();
  return true;
}

void Playback::keep_keyframe() {
  if (!replay_->game->has_plain_state) return;
  if (tick_ != static_cast<int>(keyframes_.size()) * keyframe_ticks) return;
  keyframes_.emplace_back(simulation_->state().begin(), simulation_->state().end());
}

}  // namespace agon
