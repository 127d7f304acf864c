#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/files.h"

namespace agon {

struct FileVersion {
  std::uint64_t checksum = 0;  // of the content
  std::uint64_t stamp = 0;     // changes whenever the file is written, replaced or touched
};

// One thing that a watched command was about to do.
struct FileEvent {
  enum class Kind : std::uint8_t {
    read,
    update,  // opened it to read and perhaps to write, as SQLite opens any database
    write,
    remove,
    privileged,  // ran a set-user-ID program, which gets no privileges while it is watched
    unseen,      // the system does not allow it to be watched
  };

  Kind kind = Kind::read;
  int command = 0;
  std::optional<std::uint64_t> checksum;  // of what it read; none if there was no such file
  Path path;
};

// Events, in the order in which they happened, in memory that is shared with all later forks. Any
// of them may add to the log without ever waiting for a reader, and one process takes from it.
class FileLog {
 public:
  FileLog();
  FileLog(const FileLog&) = delete;
  ~FileLog();

  void add(const FileEvent& event);
  // Throws an Error if events came faster than they were taken.
  std::vector<FileEvent> take();

  // None unless it is a regular file that can be read. This costs one `stat` if any fork has seen
  // the file as it is now.
  std::optional<FileVersion> version_of(const Path& file);

 private:
  struct Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace agon
