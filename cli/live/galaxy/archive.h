#pragma once

#include "cli/live/galaxy/folder.h"
#include "cli/live/galaxy/round.h"
#include "runtime/fork.h"

namespace agon::galaxy {

// The folder of replays. A failure to write one is logged, and stops no game.
class Archive {
 public:
  explicit Archive(Folder folder) : folder_(std::move(folder)) {}

  // The first after `last` that has no replay.
  [[nodiscard]] int free_number(int last) const;

  // Call it after each step. Now and then a fork saves the game so far, so that a master that is
  // killed leaves a replay. That copy is not shared with the group, since it shows every ship.
  void keep_up_with(const Round& round);

  void save(const Round& round);

 private:
  bool write(const Round& round) const;

  Folder folder_;
  std::optional<Fork> writer_;
  int saved_ticks_ = 0;
};

}  // namespace agon::galaxy
