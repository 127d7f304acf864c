#pragma once

#include <memory>
#include <vector>

#include "games/trek/server/server_config.h"

namespace SQLite {
class Database;
}

namespace agon::shared_trek {

struct Score {
  std::string name;
  std::int64_t games = 0;
  std::int64_t points = 0;
  std::int64_t kills = 0;
  std::int64_t deaths = 0;
  std::int64_t best = 0;  // the most points in one game

  bool operator==(const Score&) const = default;
};

// The master's hold on the scoreboard. Gains are gathered in memory and written in one transaction,
// which by default waits neither for the disk nor for a lock, so that no tick is held up.
class Scoreboard {
 public:
  // Creates it if need be. Throws bad input for a file of another kind or a newer format.
  explicit Scoreboard(const PrivateFolder& state);
  ~Scoreboard();

  // A number above `taken` for a new game. It is drawn from the file, since masters with different
  // run folders can share a state folder, and equal numbers would overwrite each other's replays.
  int next_game(int taken);
  // Adds to a player's totals, and raises their best game.
  void add(const Score& gain) { unsaved_.push_back(gain); }

  // All or nothing. After an Error, what was added is kept for the next call.
  void save(int patience_ms = 0);

 private:
  Path path_;
  std::unique_ptr<SQLite::Database> database_;
  std::vector<Score> unsaved_;
  int last_game_ = 0;
  int saved_game_ = 0;
};

// Most points first.
std::vector<Score> read_scores(const PrivateFolder& state);

}  // namespace agon::shared_trek
