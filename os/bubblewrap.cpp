#include "os/bubblewrap.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "os/folder.h"
#include "os/syscall_filter.h"
#include "runtime/error.h"

namespace agon {
namespace {

constexpr std::array system_folders{"/usr", "/etc", "/bin", "/sbin", "/lib", "/lib64"};
constexpr std::size_t temporary_bytes = 64 * mebibyte;
constexpr int task_limit = 256;  // processes and threads
constexpr int descriptor_limit = 256;

}  // namespace

Launch in_bubblewrap(const CommandLine& command, std::span<const Mount> mounts,
                     std::span<const Path> secret) {
  const Path bubblewrap = CommandLine{{"bwrap"}, "/"}.program();
  if (bubblewrap.empty()) {
    throw machine_failed("the sandbox needs bwrap, which is not on PATH. Install bubblewrap.");
  }
  std::vector<std::string> words;
  const auto add = [&](std::initializer_list<std::string> more) {
    words.insert(words.end(), more);
  };
  add({bubblewrap, "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"});
  add({"--die-with-parent", "--new-session", "--hostname", "sandbox"});
  add({"--seccomp", std::to_string(attachment_descriptor)});
  add({"--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin", "--setenv", "HOME", "/tmp"});
  add({"--setenv", "LANG", "C.UTF-8"});

  for (const char* folder : system_folders) add({"--ro-bind-try", folder, folder});
  std::vector<Path> covered;
  for (const Path& folder : secret) {
    const Path real = weakly_canonical(folder);
    const bool is_system_itself = std::distance(real.begin(), real.end()) <= 2;
    const bool seen =
        std::ranges::any_of(covered, [&](auto& above) { return lies_within(real, above); });
    if (!is_system_path(real) || is_system_itself || seen || !is_directory(real)) continue;
    add({"--tmpfs", real});
    std::erase_if(covered, [&](const Path& below) { return lies_within(below, real); });
    covered.push_back(real);
  }
  add({"--proc", "/proc", "--dev", "/dev"});
  // Mapping /dev/zero would make shared memory that is not counted. This gives zeros only to read.
  add({"--dev-bind", "/dev/full", "/dev/zero"});
  for (const char* folder : {"/tmp", "/dev/shm"}) {
    add({"--size", std::to_string(temporary_bytes), "--tmpfs", folder});
  }
  add({"--dir", command.folder, "--chdir", command.folder});
  for (const Mount& mount : mounts) {
    add({mount.writable ? "--bind" : "--ro-bind", mount.source, mount.inside});
  }
  // These are in memory too, and have no size limit.
  covered.insert(covered.end(), {"/dev", "/"});
  for (const Path& folder : covered) add({"--remount-ro", folder});

  // Set inside the new user namespace, the limit on processes counts this sandbox's alone.
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  add({"--", "prlimit", "--core=0", fmt::format("--nproc={}", task_limit),
       fmt::format("--nofile={}", std::min<rlim_t>(descriptor_limit, descriptors.rlim_max)),
       fmt::format("--fsize={}", folder_limit_bytes), "--"});
  words.insert(words.end(), command.words.begin(), command.words.end());
  return {.command = {words, "/"},
          .user = sandbox_user(),
          .empty_environment = true,
          .attachment = syscall_filter()};
}

bool is_system_path(const Path& path) {
  return std::ranges::any_of(system_folders,
                             [&](auto folder) { return lies_within(path, folder); });
}

std::optional<uid_t> sandbox_user() {
  constexpr uid_t nobody = 65'534;
  return geteuid() == 0 ? std::optional(nobody) : std::nullopt;
}

}  // namespace agon
