#pragma once

#include <map>
#include <set>
#include <string>

#include "os/own_files.h"

namespace agon {

// A folder is copied unasked only if it is within these.
inline constexpr std::int64_t unasked_limit_bytes = 100 * mebibyte;
inline constexpr std::int64_t unasked_limit_files = 10'000;

// Whether the folder holds installed packages, as a virtual environment does.
bool is_environment(const Path& folder);

// The files, folders and links that a kept bot is to have, by their original paths.
//
// No link in the copy leads back to the bot's own files: what it points at is copied too. Only
// links to the machine's files, and to an environment of packages that is too large, lead outside.
class CopyPlan {
 public:
  // An untrusted bot's links are copied as they are, and its text is not changed.
  CopyPlan(OwnFiles own, bool untrusted) : own_(std::move(own)), untrusted_(untrusted) {}

  // Adds a file or a whole folder, whatever its size, and any links on the way to it.
  void add(const Path& path);
  // The same for a folder within the limits. Otherwise it adds nothing, and returns false.
  [[nodiscard]] bool add_if_small(const Path& folder);

  [[nodiscard]] bool has(const Path& path) const { return entries_.contains(path); }
  [[nodiscard]] std::int64_t files() const { return size_.files; }
  [[nodiscard]] std::int64_t bytes() const { return size_.bytes; }
  // Environments of packages that are too large, and so stay where they are.
  [[nodiscard]] const std::vector<Path>& environments() const { return environments_; }

  // The text, with each absolute path to what is copied leading into the kept bot's folder.
  [[nodiscard]] std::string redirected(const std::string& text, const Path& folder) const;

  // The copied files whose absolute paths a compiled program holds. Those cannot be redirected.
  [[nodiscard]] std::vector<Path> compiled_in(const Path& program) const;

  // Returns the text files in which it redirected a path.
  std::vector<Path> copy_into(const Path& folder) const;

 private:
  struct Entry {
    std::filesystem::file_type type;
    Path target;                 // of a link
    bool target_copied = false;  // otherwise the link is to say `target` as it is
  };
  struct Size {
    std::int64_t files = 0;
    std::int64_t bytes = 0;
  };

  // These return false once the plan has grown past `most`.
  bool follow(const Path& path, Size most);
  bool take(const Path& path, Size most);
  bool take_link(const Path& path, Size most);
  bool take_contents(const Path& folder, Size most);

  bool try_take(const Path& folder);
  void take_environments();

  [[nodiscard]] bool copy_file_into(const Path& file, const Path& folder) const;

  OwnFiles own_;
  bool untrusted_;
  std::map<Path, Entry> entries_;
  std::set<Path> roots_;  // all entries lie within these
  std::vector<Path> environments_;
  std::vector<Path> environments_met_;  // and not yet taken
  bool in_environment_ = false;
  Size size_;
};

}  // namespace agon
