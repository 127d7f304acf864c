#pragma once

#include <unistd.h>

#include "games/games.h"
#include "runtime/error.h"
#include "runtime/files.h"

// What several targets need.
namespace agon::fuzz {

inline const Game& game_named(std::string_view name) { return find_game(standard_games(), name); }

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// It is removed at exit.
inline const Path& scratch_folder() {
  static const struct Folder {
    Path path = std::filesystem::temp_directory_path() / fmt::format("agon-fuzz-{}", getpid());
    Folder() { create_directory(path); }
    ~Folder() { remove_all(path); }
  } folder;
  return folder.path;
}

}  // namespace agon::fuzz
