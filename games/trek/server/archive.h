#pragma once

#include <set>

#include "games/trek/server/folder.h"
#include "games/trek/server/round.h"
#include "os/fork.h"

namespace agon::galaxy {

// False once the folder's disk is so full that what is left should go to the scoreboard and to
// other programs.
bool has_room_for_replays(const Path& folder);

// The folder of replays. A failure to write one is logged, and stops no game.
class Archive {
 public:
  Archive(Folder folder, std::optional<int> keep) : folder_(std::move(folder)), keep_(keep) {}

  // Above `last` and every replay, so that the oldest is the lowest even with a new scoreboard.
  [[nodiscard]] int free_number(int last) const;

  // Call it after each step. Now and then a fork saves the game so far, so that a master that is
  // killed leaves a replay. That copy is not shared with the group, since it shows every ship.
  void keep_up_with(const Round& round);

  // Then deletes the oldest replays, if only so many are to be kept.
  void save(const Round& round);

 private:
  [[nodiscard]] std::set<int> games() const;
  bool write(const Round& round) const;
  void prune(int keep) const;

  Folder folder_;
  std::optional<int> keep_;
  std::optional<Fork> writer_;
  int saved_ticks_ = 0;
};

}  // namespace agon::galaxy
