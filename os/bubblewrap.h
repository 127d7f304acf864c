#pragma once

#include "os/keeper.h"

namespace agon {

struct Mount {
  Path source;
  Path inside;
  bool writable = false;
};

// The command in a sandbox that holds the system, read-only, and `mounts`. The command's folder is
// a path inside. The `secret` folders stay out of sight even if they lie within the system's.
Launch in_bubblewrap(const CommandLine& command, std::span<const Mount> mounts = {},
                     std::span<const Path> secret = {});

// Whether the path is in a folder that every sandbox shows.
bool is_system_path(const Path& path);

// Who a sandbox runs as, where that is not the present user. Root is exempt from limits on
// processes and owns the system's files, so its sandboxes run as nobody.
std::optional<uid_t> sandbox_user();

}  // namespace agon
