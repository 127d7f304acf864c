#include "os/private_folder.h"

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
#include "runtime/text.h"

namespace agon {
namespace {

constexpr auto same_owner = static_cast<uid_t>(-1);

Error folder_error(std::string_view act, const Path& path) {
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

void require_safe(const Path& path, const struct stat& folder, std::optional<GroupId> group) {
  if (S_ISLNK(folder.st_mode)) {
    throw bad_input("{} is a link. Name the folder itself.", path.string());
  }
  if (!S_ISDIR(folder.st_mode)) {
    throw bad_input("{} is not a folder. Choose another path.", path.string());
  }
  if ((folder.st_mode & S_IWOTH) != 0) {
    throw bad_input("{} is world-writable. Choose a folder that is your own.", path.string());
  }
  if (folder.st_uid != geteuid() && !(group && owner_is_in(*group, folder))) {
    throw bad_input(
        "{} belongs to user {}, a stranger. To share it, give --group with the folder's "
        "group, {}, which you must both be in.",
        path.string(), folder.st_uid, folder.st_gid);
  }
}

// Unlike create_directories, this leaves nothing world-writable, whatever the umask.
void make_with_parents(const Path& path, mode_t mode, mode_t parents_mode) {
  std::error_code unknown;
  if (exists(symlink_status(path, unknown))) return;
  make_with_parents(path.parent_path(), parents_mode, parents_mode);
  if (mkdir(path.c_str(), mode) != 0 && errno != EEXIST) throw folder_error("create", path);
}

}  // namespace

GroupId find_group(const std::string& name) {
  const group* entry = getgrnam(name.c_str());
  if (entry == nullptr && name.find_first_not_of("0123456789") != std::string::npos) {
    throw bad_input("there is no group '{}'. `id` lists yours.", excerpt(name));
  }
  const gid_t id = entry != nullptr ? entry->gr_gid : parse_integer("the group", name, 0, INT_MAX);
  if (geteuid() != 0 && getegid() != id && group_member(id) == 0) {
    throw bad_input("you are not in the group {}. Ask to be added to it, then log in again.", name);
  }
  return id;
}

std::string login_name() {
  const passwd* account = getpwuid(geteuid());
  return account != nullptr ? account->pw_name : "";
}

void make_new_files_private() { umask(0077); }

std::optional<PrivateFolder> PrivateFolder::find(const Path& path, std::optional<GroupId> group) {
  Descriptor descriptor(::open(path.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  if (!descriptor && errno == ENOENT) return std::nullopt;
  struct stat status {};
  if (!descriptor || fstat(descriptor.get(), &status) != 0) throw folder_error("open", path);
  require_safe(path, status, group);
  // Its files are shared as it is, so that reading them without --group shuts nobody out.
  const bool shared = (status.st_mode & S_IWGRP) != 0;
  return PrivateFolder(path, shared ? std::optional(status.st_gid) : std::nullopt,
                       std::move(descriptor));
}

PrivateFolder PrivateFolder::make(const Path& path, std::optional<GroupId> group,
                                  const std::function<bool(std::string_view)>& expected) {
  make_with_parents(path, 0700, group ? 0755 : 0700);
  std::optional<PrivateFolder> folder = find(path, group);
  if (!folder) throw folder_error("open", path);
  folder->group_ = group;
  folder->settle_mode(expected);
  return std::move(*folder);
}

void PrivateFolder::settle_mode(const std::function<bool(std::string_view)>& expected) const {
  struct stat status {};
  fstat(descriptor_.get(), &status);
  const mode_t mode = group_ ? 0770 : 0700;
  const bool settled = (status.st_mode & 0777) == mode && (!group_ || status.st_gid == *group_);
  if (settled || status.st_uid != geteuid()) return;
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    if (!expected(entry.path().filename().string())) {
      throw bad_input("{} needs mode {:o}, but holds other files. Give an empty folder.",
                      path_.string(), mode);
    }
    if ((status.st_mode & S_IWGRP) != 0 && !group_) {
      throw bad_input("{} is shared with a group. Add --group {}.", path_.string(), status.st_gid);
    }
  }
  const std::string self = short_path("");
  if ((group_ && chown(self.c_str(), same_owner, *group_) != 0) || chmod(self.c_str(), mode) != 0) {
    throw folder_error("set the mode of", path_);
  }
}

std::string PrivateFolder::short_path(std::string_view name) const {
  return fmt::format("/proc/self/fd/{}/{}", descriptor_.get(), name);
}

Descriptor PrivateFolder::open(const std::string& name, int flags) const {
  Descriptor file(
      openat(descriptor_.get(), name.c_str(), flags | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600));
  if (!file) throw folder_error("open", path_ / name);
  share(name);
  return file;
}

void PrivateFolder::create(const std::string& name) const {
  static_cast<void>(open(name, O_RDONLY));
}

void PrivateFolder::append_standard_error_to(const std::string& name) const {
  dup2(open(name, O_WRONLY | O_APPEND).get(), STDERR_FILENO);
}

Descriptor PrivateFolder::try_lock(const std::string& name) const {
  Descriptor lock = open(name, O_RDWR);
  const flock whole{.l_type = F_WRLCK};
  if (fcntl(lock.get(), F_OFD_SETLK, &whole) == 0) return lock;
  if (errno == EAGAIN) return {};
  throw machine_failed("cannot lock {}: {}. Choose a folder on a local disk.",
                       (path_ / name).string(), std::strerror(errno));
}

bool PrivateFolder::is_locked(const std::string& name) const {
  const Descriptor lock(openat(descriptor_.get(), name.c_str(), O_RDONLY | O_CLOEXEC));
  flock whole{.l_type = F_WRLCK};
  return fcntl(lock.get(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

void PrivateFolder::share(const std::string& name) const {
  // Another member could put a link in its place, to have one of this user's own files shared.
  const Descriptor file(openat(descriptor_.get(), name.c_str(), O_PATH | O_NOFOLLOW | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) throw folder_error("open", path_ / name);
  if (status.st_uid != geteuid() || S_ISLNK(status.st_mode) || status.st_nlink > 1) return;
  const std::string self = fmt::format("/proc/self/fd/{}", file.get());
  if ((group_ && chown(self.c_str(), same_owner, *group_) != 0) ||
      chmod(self.c_str(), group_ ? 0660 : 0600) != 0) {
    throw folder_error("set the mode of", path_ / name);
  }
}

}  // namespace agon
