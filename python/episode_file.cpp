#include "python/episode_file.h"

#include "os/files.h"
#include "replay/agr.h"
#include "replay/playback.h"
#include "runtime/json_writer.h"

namespace agon::python {

void save_episode(const Env& env, const Episode& episode, const Path& path) {
  Replay replay{.game = &env.rules().game(),
                .settings = json_text(env.rules().config()),
                .bots = env.options().bots,
                .seed = episode.seed,
                .ticks = episode.ticks,
                .actions = std::string(episode.actions)};
  replay.bots.resize(env.rules().seats());
  for (int seat = 0; seat < replay.seats(); ++seat) {
    if (replay.bots[seat].empty()) replay.bots[seat] = fmt::format("agent {}", seat);
  }
  const std::unique_ptr<Simulation> simulation = simulate(replay);
  rewind(*simulation, replay);
  simulation->step(replay.actions);
  note_result(replay, *simulation);
  write_file(path, agr_text(replay));
}

}  // namespace agon::python
