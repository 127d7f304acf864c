#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "runtime/files.h"

// Where every file of a shared game is.
namespace agon::galaxy {

namespace file {
// In the run folder.
inline constexpr const char* socket = "master.sock";
inline constexpr const char* lock = "master.lock";
// In the state folder.
inline constexpr const char* scores = "scores.db";
inline constexpr const char* log = "master.log";
inline constexpr const char* replays = "replays";

std::string replay(int game);
// The reverse; nothing for any other name.
std::optional<int> game_in(std::string_view name);

// Whether a master could have made a file of this name.
bool is_ours(std::string_view name);
}  // namespace file

inline constexpr int most_kept_replays = 1'000'000;

// From options. What is unset comes from the config file, and then from the XDG conventions.
struct PlaceChoices {
  std::optional<std::string> config;
  std::optional<std::string> run_dir;
  std::optional<std::string> state_dir;
  std::optional<std::string> group;
  std::optional<std::string> hook;
  std::optional<int> keep_replays;
};

struct Places {
  Path run;
  Path state;
  std::optional<gid_t> group;
  std::optional<Path> hook;
  std::optional<int> keep_replays;  // the newest so many; unset, all of them
};

// Throws bad input for a bad config file, or a group that is unknown or is not this user's.
Places settle_places(PlaceChoices choices);

}  // namespace agon::galaxy
