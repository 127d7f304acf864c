#pragma once

#include "games/trek/server/places.h"
#include "os/files.h"

namespace agon::galaxy {

// A folder that only this user, or only one group, can write to. Opening one throws bad input if it
// is a link, is world-writable or belongs to a stranger.
class Folder {
 public:
  // Creates it if need be, and gives it mode 0700, or 0770 for a group.
  static Folder make(const Path& path, std::optional<gid_t> group);
  // Changes nothing. Empty if there is no such folder.
  static std::optional<Folder> find(const Path& path, std::optional<gid_t> group);

  [[nodiscard]] const Path& path() const { return path_; }
  // A path to one of its files that fits a socket's address, however deep the folder lies.
  [[nodiscard]] std::string short_path(std::string_view name) const;

  // Creates the file if need be, and shares it. A link is not followed.
  [[nodiscard]] Descriptor open(const std::string& name, int flags) const;
  // Gives a file of this user's mode 0600, or the group and 0660.
  void share(const std::string& name) const;

 private:
  Folder(Path path, std::optional<gid_t> group, Descriptor descriptor)
      : path_(std::move(path)), group_(group), descriptor_(std::move(descriptor)) {}

  void settle_mode() const;

  Path path_;
  std::optional<gid_t> group_;
  Descriptor descriptor_;
};

}  // namespace agon::galaxy
