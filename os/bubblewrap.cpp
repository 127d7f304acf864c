#include "os/bubblewrap.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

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

Launch in_bubblewrap(const CommandLine& command, const SandboxContents& contents) {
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
  add({"--setenv", "PATH", std::string(sandbox_search_path), "--setenv", "HOME", "/tmp"});
  add({"--setenv", "LANG", "C.UTF-8"});
  for (const auto& [name, value] : contents.variables) add({"--setenv", name, value});

  for (const Path folder : system_folders) {
    // Most systems link /bin and the like into /usr, and a link is quicker to make than a mount.
    const Path real = weakly_canonical(folder);
    add({real != folder && lies_within(real, "/usr") ? "--symlink" : "--ro-bind-try", real,
         folder});
  }
  std::vector<Path> covered;
  for (const Path& folder : contents.secret) {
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
  std::vector<std::string> root_mounts;
  for (const Mount& mount : contents.mounts) {
    const Path source = mount.needs_root ? new_scratch_folder() : mount.source;
    if (mount.needs_root)
      root_mounts.insert(root_mounts.end(), {"--ro-bind", mount.source, source});
    add({mount.writable ? "--bind" : "--ro-bind", source, mount.inside});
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
  if (!root_mounts.empty()) {
    // An outer bwrap, run as root, puts those folders where the sandbox's user can reach them. Then
    // setpriv becomes that user, so the sandbox itself is set up just as it always is.
    const std::string id = std::to_string(sandbox_user().value_or(geteuid()));
    std::vector<std::string> outer{bubblewrap, "--die-with-parent", "--dev-bind", "/", "/"};
    outer.insert(outer.end(), root_mounts.begin(), root_mounts.end());
    outer.insert(outer.end(), {"--", "setpriv", "--reuid", id, "--regid", id, "--clear-groups"});
    words.insert(words.begin(), outer.begin(), outer.end());
  }
  return {.command = {words, "/"},
          .user = root_mounts.empty() ? sandbox_user() : std::nullopt,
          .empty_environment = true,
          .attachment = syscall_filter(contents.loopback)};
}

std::string sandbox_advice(std::string_view output) {
  const auto says = [&](std::string_view words) { return output.find(words) != std::string::npos; };
  const auto in_place = [](const char* path) { return access(path, F_OK) == 0; };
  const bool in_container = in_place("/.dockerenv") || in_place("/run/.containerenv");
  const bool restricted =
      std::ifstream("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").get() == '1';
  std::string advice;
  // Under that rule bwrap gets its namespaces, but fails at the first use of its powers in them.
  if (restricted || says("uid map: Permission denied") || says("RTM_NEWADDR")) {
    advice +=
        "\nAppArmor's rule on user namespaces, which Ubuntu has had since 24.04, forbids it. "
        "agon's Debian package installs a profile that lifts the rule for agon alone. Or lift it "
        "for all programs: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0";
  }
  // Docker's seccomp profile forbids the namespaces, its AppArmor profile the mounts, and the paths
  // that it hides in /proc a new /proc.
  if (in_container || says("new namespace") || says("make / slave") || says("mount proc")) {
    advice +=
        "\nIn a container, Docker's defaults forbid it. Give docker run these options: "
        "--security-opt seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
        "systempaths=unconfined";
  }
  return advice +
         "\nThe sandbox needs bubblewrap 0.8 or later, and user namespaces for ordinary users "
         "(sysctl user.max_user_namespaces above 0).";
}

bool is_system_path(const Path& path) {
  return std::ranges::any_of(system_folders,
                             [&](auto folder) { return lies_within(path, folder); });
}

std::optional<uid_t> sandbox_user() {
  constexpr uid_t nobody = 65'534;
  return geteuid() == 0 ? std::optional(nobody) : std::nullopt;
}

void give_to_sandbox_user(const Path& path) {
  const std::optional<uid_t> user = sandbox_user();
  if (user && lchown(path.c_str(), *user, *user) != 0) {
    throw std::filesystem::filesystem_error("cannot change owner", path,
                                            {errno, std::generic_category()});
  }
}

}  // namespace agon
