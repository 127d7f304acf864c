#include "replay/recording.h"

#include "replay/playback.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"

namespace agon {

Recording::Recording(Simulation& simulation, Seed seed)
    : simulation_(&simulation),
      replay_{
          .game = &simulation.game(), .settings = json_text(simulation.config()), .seed = seed} {
  simulation.reset(seed);
  note_result(replay_, *simulation_);
}

Seats Recording::forfeited() const {
  Seats seats;
  for (const Forfeit& forfeit : replay_.forfeits) seats.add(forfeit.seat);
  return seats;
}

void Recording::apply(Value event) {
  if (simulation_->over()) throw bad_input("the game is over, so nothing can change it.");
  simulation_->apply(event);
  replay_.events.push_back({tick(), json_text(event)});
}

void Recording::step(std::span<const ActionBits> actions, std::span<const Forfeit> leaving) {
  for (const Forfeit& forfeit : leaving) {
    replay_.forfeits.push_back({tick(), forfeit.seat, forfeit.fault});
  }
  const Seats acting = simulation_->acting().without(forfeited());
  const std::size_t start = replay_.actions.size();
  for (int seat = 0; seat < simulation_->seats(); ++seat) {
    const ActionBits bits = acting.contains(seat) ? actions[seat] : 0;
    replay_.actions.append(reinterpret_cast<const char*>(&bits), replay_.game->action_type->size);
  }
  for (const Forfeit& forfeit : leaving) simulation_->forfeit(forfeit.seat);
  simulation_->step(Tape(replay_.actions).substr(start));
  ++replay_.ticks;
  note_result(replay_, *simulation_);
}

Replay Recording::replay(std::vector<std::string> names) const {
  Replay replay = replay_;
  replay.bots = std::move(names);
  // No step followed these, so they are no part of any state.
  std::erase_if(replay.events, [&](const TimedEvent& event) { return event.tick == replay.ticks; });
  return replay;
}

}  // namespace agon
