#pragma once

#include <optional>
#include <string>

#include "os/private_folder.h"

// Where every file of a shared game is.
namespace agon::shared_trek {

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
struct ServerOptions {
  std::optional<std::string> config;
  std::optional<std::string> run_dir;
  std::optional<std::string> state_dir;
  std::optional<std::string> group;
  std::optional<std::string> hook;
  std::optional<int> keep_replays;
};

// Where a master keeps its files and who may use them. Every command needs this to find the master.
struct ServerConfig {
  Path run;
  Path state;
  std::optional<GroupId> group;
  std::optional<Path> hook;
  std::optional<int> keep_replays;  // the newest so many; unset, all of them

  // One of its folders, created if need be.
  [[nodiscard]] PrivateFolder make(const Path& folder) const;
};

// Throws bad input for a bad config file, or a group that is unknown or is not this user's.
ServerConfig server_config(ServerOptions choices);

}  // namespace agon::shared_trek
