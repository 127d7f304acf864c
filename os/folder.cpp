#include "os/folder.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "os/detach.h"
#include "os/files.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

namespace fs = std::filesystem;

// Starts a shell that deletes the folder when the returned pipe closes. The kernel closes it once
// this process and its forks are gone, so the folder goes even after a SIGKILL.
Descriptor delete_on_close(const Path& folder) {
  Pipe pipe = open_pipe();
  spawn_in_new_session({"/bin/sh", "-c", R"(read -r _; chmod -R u+rwx "$0"; rm -rf "$0")", folder},
                       as_argv({"PATH=/usr/bin:/bin"}).data(), pipe.read_end, {});
  return std::move(pipe.write_end);
}

Path new_folder_in(const Path& parent, std::string_view prefix) {
  std::string name = parent / fmt::format("{}XXXXXX", prefix);
  if (mkdtemp(name.data()) != nullptr) return name;
  throw machine_failed("cannot make a folder in {}: {}.", parent.string(), std::strerror(errno));
}

const Path* scratch_root = nullptr;

struct ScratchRoot {
  // Root's sandboxes run as another user, who may have no way into root's own temporary folder.
  Path path = new_folder_in(geteuid() == 0 ? "/tmp" : absolute(fs::temp_directory_path()), "agon-");
  Descriptor deletion_pipe = delete_on_close(path);

  ScratchRoot() {
    chmod(path.c_str(), 0711);
    scratch_root = &path;
  }
};

}  // namespace

void require_folder_fits(std::size_t entries, std::size_t bytes) {
  if (bytes <= folder_limit_bytes && entries <= folder_limit_entries) return;
  throw bad_input(
      "the bot's folder holds more than {} MiB or {}. Keep in it only what the bot needs.",
      folder_limit_bytes / mebibyte, counted(folder_limit_entries, "file", "files"));
}

std::vector<fs::directory_entry> entries_below(const Path& folder) {
  std::vector<fs::directory_entry> entries;
  std::size_t bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error); entry != end(entry);
       entry.increment(error)) {
    struct stat status {};
    lstat(entry->path().c_str(), &status);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode)) continue;
    entries.push_back(*entry);
    bytes += status.st_size;
    require_folder_fits(entries.size(), bytes);
  }
  // A folder may vanish while a build is at work.
  if (error && error != std::errc::no_such_file_or_directory) {
    throw bad_input("cannot read all of {}: {}.", printable(folder.native()), error.message());
  }
  std::ranges::sort(entries);
  return entries;
}

Path real_path(const Path& path) {
  std::error_code error;
  Path real = weakly_canonical(path, error);
  return error ? path : real;
}

bool lies_within(const Path& path, const Path& folder) {
  const Path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

bool is_scratch(const Path& path) {
  return scratch_root != nullptr && lies_within(path, scratch_root->lexically_normal());
}

Path new_scratch_folder() {
  static const ScratchRoot root;
  return new_folder_in(root.path, "");
}

}  // namespace agon
