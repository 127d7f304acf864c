#include "games/trek/server/folder.h"

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstring>
#include <vector>

#include "os/files.h"
#include "runtime/error.h"

namespace agon::galaxy {
namespace {

constexpr auto same_owner = static_cast<uid_t>(-1);

Error cannot(std::string_view act, const Path& path) {
  return machine_failed("cannot {} {}: {}. Check its permissions, or choose another folder.", act,
                        path.string(), std::strerror(errno));
}

bool owner_is_in(gid_t group, const struct stat& folder) {
  if (folder.st_gid != group) return false;
  const passwd* owner = getpwuid(folder.st_uid);
  // Of an owner without an account it is known only that they could give the folder this group.
  if (owner == nullptr || folder.st_uid == 0) return true;
  int count = NGROUPS_MAX;
  std::vector<gid_t> groups(count);
  getgrouplist(owner->pw_name, owner->pw_gid, groups.data(), &count);
  groups.resize(count);
  return std::ranges::count(groups, group) > 0;
}

void require_safe(const Path& path, const struct stat& folder, std::optional<gid_t> group) {
  if (S_ISLNK(folder.st_mode)) {
    throw bad_input("{} is a link. Name the folder itself.", path.string());
  }
  if (!S_ISDIR(folder.st_mode)) {
    throw bad_input("{} is not a folder. Choose another path.", path.string());
  }
  if ((folder.st_mode & S_IWOTH) != 0) {
    throw bad_input("{} is world-writable. Choose a folder of the game's own.", path.string());
  }
  if (folder.st_uid != geteuid() && !(group && owner_is_in(*group, folder))) {
    throw bad_input(
        "{} belongs to user {}, a stranger. To share a game, give --group with the folder's "
        "group, {}, which you must both be in.",
        path.string(), folder.st_uid, folder.st_gid);
  }
}

// Unlike create_directories, this leaves nothing world-writable, whatever the umask.
void make_with_parents(const Path& path, mode_t mode, mode_t parents_mode) {
  std::error_code unknown;
  if (exists(symlink_status(path, unknown))) return;
  make_with_parents(path.parent_path(), parents_mode, parents_mode);
  if (mkdir(path.c_str(), mode) != 0 && errno != EEXIST) throw cannot("create", path);
}

}  // namespace

std::optional<Folder> Folder::find(const Path& path, std::optional<gid_t> group) {
  Descriptor descriptor(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  if (!descriptor && errno == ENOENT) return std::nullopt;
  struct stat status {};
  if (!descriptor || fstat(descriptor.get(), &status) != 0) throw cannot("open", path);
  require_safe(path, status, group);
  // Its files are shared as it is, so that reading them without --group shuts nobody out.
  const bool shared = (status.st_mode & S_IWGRP) != 0;
  return Folder(path, shared ? std::optional(status.st_gid) : std::nullopt, std::move(descriptor));
}

Folder Folder::make(const Path& path, std::optional<gid_t> group) {
  make_with_parents(path, 0700, group ? 0755 : 0700);
  std::optional<Folder> folder = find(path, group);
  if (!folder) throw cannot("open", path);
  folder->group_ = group;
  folder->settle_mode();
  return std::move(*folder);
}

void Folder::settle_mode() const {
  struct stat status {};
  fstat(descriptor_.get(), &status);
  const mode_t mode = group_ ? 0770 : 0700;
  const bool settled = (status.st_mode & 0777) == mode && (!group_ || status.st_gid == *group_);
  if (settled || status.st_uid != geteuid()) return;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    if (!file::is_ours(entry.path().filename().string())) {
      throw bad_input("{} needs mode {:o}, but holds other files. Give a folder of the game's own.",
                      path_.string(), mode);
    }
    if ((status.st_mode & S_IWGRP) != 0 && !group_) {
      throw bad_input("{} is shared with a group. Add --group {}.", path_.string(), status.st_gid);
    }
  }
  const std::string self = short_path("");
  if ((group_ && chown(self.c_str(), same_owner, *group_) != 0) || chmod(self.c_str(), mode) != 0) {
    throw cannot("set the mode of", path_);
  }
}

std::string Folder::short_path(std::string_view name) const {
  return fmt::format("/proc/self/fd/{}/{}", descriptor_.get(), name);
}

Descriptor Folder::open(const std::string& name, int flags) const {
  Descriptor file(
      openat(descriptor_.get(), name.c_str(), flags | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!file) throw cannot("open", path_ / name);
  share(name);
  return file;
}

void Folder::share(const std::string& name) const {
  // Another member could put a link in its place, to have one of this user's own files shared.
  const Descriptor file(openat(descriptor_.get(), name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) throw cannot("open", path_ / name);
  if (status.st_uid != geteuid() || S_ISLNK(status.st_mode) || status.st_nlink > 1) return;
  const std::string self = fmt::format("/proc/self/fd/{}", file.get());
  if ((group_ && chown(self.c_str(), same_owner, *group_) != 0) ||
      chmod(self.c_str(), group_ ? 0660 : 0600) != 0) {
    throw cannot("set the mode of", path_ / name);
  }
}

}  // namespace agon::galaxy
