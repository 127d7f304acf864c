#pragma once

#include <memory>
#include <vector>

#include "games/trek/server/folder.h"

namespace SQLite {
class Database;
}

namespace agon::galaxy {

struct Score {
  std::string name;
  std::int64_t games = 0;
  std::int64_t points = 0;
  std::int64_t kills = 0;
  std::int64_t deaths = 0;
  std::int64_t best = 0;  // the most points in one game

  bool operator==(const Score&) const = default;
};

// The master's hold on the scoreboard. It waits neither for the disk nor for a reader.
class Scoreboard {
 public:
  // Creates it if need be. Throws bad input for a file of another kind or a newer format.
  explicit Scoreboard(const Folder& state);
  ~Scoreboard();

  [[nodiscard]] int last_game() const { return last_game_; }
  void begin_game(int number) { last_game_ = number; }
  // Adds to a player's totals, and raises their best game.
  void add(const Score& gain) { unsaved_.push_back(gain); }

  // All or nothing. After an Error, what was added is kept for the next call.
  void save();

 private:
  Path path_;
  std::unique_ptr<SQLite::Database> database_;
  std::vector<Score> unsaved_;
  int last_game_ = 0;
  int saved_game_ = 0;
};

// Most points first.
std::vector<Score> read_scores(const Folder& state);

}  // namespace agon::galaxy
