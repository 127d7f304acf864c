#pragma once

#include <cstdlib>

#include "runtime/files.h"

// Where a user's own files are, by the XDG conventions.
namespace agon {

inline Path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : ".";
}

inline Path agon_folder(const char* variable, const char* under_home) {
  const char* chosen = std::getenv(variable);
  return (chosen != nullptr && *chosen == '/' ? chosen : home_folder() / under_home) / "agon";
}

inline Path config_folder() { return agon_folder("XDG_CONFIG_HOME", ".config"); }
inline Path data_folder() { return agon_folder("XDG_DATA_HOME", ".local/share"); }
inline Path state_folder() { return agon_folder("XDG_STATE_HOME", ".local/state"); }

}  // namespace agon
