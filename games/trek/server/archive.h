#pragma once

#include <set>

#include "games/trek/server/server_config.h"
#include "games/trek/server/shared_game.h"
#include "os/fork.h"

namespace agon::shared_trek {

// False once the folder's disk is so full that what is left should go to the scoreboard and to
// other programs.
bool has_room_for_replays(const Path& folder);

// The folder of replays. A failure to write one is logged, and stops no game.
class ReplayArchive {
 public:
  ReplayArchive(PrivateFolder folder, std::optional<int> keep)
      : folder_(std::move(folder)), keep_(keep) {}

  // Games must be numbered above this, so that none replaces a replay if the scoreboard is new.
  [[nodiscard]] int highest_number() const;

  // Call it after each step. Now and then a fork saves the game so far, so that a master that is
  // killed leaves a replay. That copy is not shared with the group, since it shows every ship.
  void keep_up_with(const SharedGame& game);

  // Then deletes the oldest replays, if only so many are to be kept.
  void save(const SharedGame& game);

 private:
  [[nodiscard]] std::set<int> games() const;
  bool write(const SharedGame& game) const;
  void prune(int keep) const;

  PrivateFolder folder_;
  std::optional<int> keep_;
  std::optional<Fork> writer_;
  int saved_ticks_ = 0;
};

}  // namespace agon::shared_trek
