#pragma once

#include <functional>
#include <optional>

#include "os/files.h"

namespace agon {

using GroupId = unsigned;

// From a name or a number. Throws bad input for a group that is unknown or is not this user's.
GroupId find_group(const std::string& name);

// Empty for a user who has no account.
std::string login_name();

// From now on, what this process creates is for its user alone until it is shared.
void make_new_files_private();

// A folder that only this user, or only one group, can write to. Opening one throws bad input if it
// is a link, is world-writable or belongs to a stranger. Its files are then reached through the
// descriptor that was checked, so nobody can swap the folder for another afterwards.
class PrivateFolder {
 public:
  // Creates it if need be, and gives it mode 0700, or 0770 for a group. A folder that holds a file
  // which is not `expected` has some other use, so it is refused if its mode would have to change.
  static PrivateFolder make(const Path& path, std::optional<GroupId> group,
                            const std::function<bool(std::string_view name)>& expected);
  // Changes nothing. Empty if there is no such folder.
  static std::optional<PrivateFolder> find(const Path& path, std::optional<GroupId> group);

  [[nodiscard]] const Path& path() const { return path_; }
  // A path to one of its files that fits a socket's address, however deep the folder lies.
  [[nodiscard]] std::string short_path(std::string_view name) const;

  // Gives a file of this user's mode 0600, or the group and 0660.
  void share(const std::string& name) const;

  // These three create the file if need be, and share it. A link is not followed.
  void create(const std::string& name) const;
  void append_standard_error_to(const std::string& name) const;
  // Nothing if another process holds the lock. The kernel frees it however its holder ends.
  [[nodiscard]] Descriptor try_lock(const std::string& name) const;

  [[nodiscard]] bool is_locked(const std::string& name) const;

 private:
  PrivateFolder(Path path, std::optional<GroupId> group, Descriptor descriptor)
      : path_(std::move(path)), group_(group), descriptor_(std::move(descriptor)) {}

  [[nodiscard]] Descriptor open(const std::string& name, int flags) const;
  void settle_mode(const std::function<bool(std::string_view)>& expected) const;

  Path path_;
  std::optional<GroupId> group_;
  Descriptor descriptor_;
};

}  // namespace agon
