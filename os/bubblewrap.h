#pragma once

#include <map>

#include "os/keeper.h"

namespace agon {

struct Mount {
  Path source;
  Path inside;
  bool writable = false;
  bool needs_root = false;  // the source is below a folder that only root may enter
};

inline constexpr std::string_view sandbox_search_path = "/usr/local/bin:/usr/bin:/bin";

// What one sandbox holds besides the system's folders, which are read-only in all of them.
struct SandboxContents {
  std::vector<Mount> mounts;
  std::vector<Path> secret;  // folders that stay out of sight even if they lie within the system's
  std::map<std::string, std::string> variables;  // over the few that every sandbox has
  bool loopback = false;  // it may use TCP and UDP on its own loopback, which leads nowhere else
};

// The command's folder is a path inside the sandbox.
Launch in_bubblewrap(const CommandLine& command, const SandboxContents& contents = {});

// Why this machine may forbid sandboxes and what to do about it, given what bwrap printed.
std::string sandbox_advice(std::string_view output);

// Whether the path is in a folder that every sandbox shows.
bool is_system_path(const Path& path);

// Who a sandbox runs as, where that is not the present user. Root is exempt from limits on
// processes and owns the system's files, so its sandboxes run as nobody.
std::optional<uid_t> sandbox_user();

void give_to_sandbox_user(const Path& path);

}  // namespace agon
