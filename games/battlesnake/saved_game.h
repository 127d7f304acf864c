#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/files.h"
#include "sim/battlesnake/snapshot.h"

// The files of the official engine, of the hosted service and of bots' authors, in one form.
namespace agon::battlesnake {

struct SavedSnake {
  std::string id;  // its name, if the file gives none
  std::string name;
  int health = 0;
  std::vector<Cell> body;
  Cause cause = Cause::none;
  int survived = 0;  // turns, if it is out

  [[nodiscard]] bool alive() const { return cause == Cause::none; }
};

// A request or a frame. A frame lists the eliminated snakes too, and a request at most `you`.
struct SavedTurn {
  int number = 0;
  Settings settings;
  std::string game_id;
  std::string timeout;  // as a request has it
  std::vector<SavedSnake> snakes;
  std::vector<Cell> food;
  std::vector<Cell> hazards;
  std::optional<int> you;  // its place in `snakes`
};

struct SavedGame {
  std::vector<SavedTurn> turns;  // never empty; requests as they are listed, and frames by turn
  bool is_list = false;          // the file is one JSON list of requests
};

// Which turns a reader needs. With `one`, what follows a request of that number (or, without a
// number, the first) is not read, so a log that is still being written will do.
struct TurnsWanted {
  bool one = false;
  std::optional<int> number;
};

// Some downloads are two files side by side, and `path` is where the other is looked for. Throws
// bad input.
SavedGame read_saved_game(std::string_view text, const Path& path, TurnsWanted wanted);

// A turn with a seat for each of its snakes, or only for the living.
void fill_snapshot(const SavedTurn& turn, bool living_only, Snapshot& snapshot);

// As JSON, for a match of this many seats.
std::string settings_text(Settings settings, int seats);

}  // namespace agon::battlesnake
