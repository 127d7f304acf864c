#pragma once

#include <cstdint>

#include "runtime/files.h"

// While a run is going, SQLite keeps its newest matches in a write-ahead log, RUN.db-wal, and a
// checkpoint moves them into RUN.db page by page. Users move and copy RUN.db alone, and it would be
// damaged if a kill or a full disk cut a checkpoint short, or out of date if a reader held one up.
//
// So before each checkpoint the writer puts a copy of the log at the end of RUN.db, past the last
// page, where SQLite does not look. A checkpoint that finishes cuts the file back to its pages,
// which removes the copy. If one is still there and the log is not, the log is restored from it.
namespace agon {

Path log_path(const Path& run);

// `file` is the run, and `pages_end` no less than its size with the log's pages in it. The caller
// must hold SQLite's write lock. Returns false, with errno set, if the copy cannot be written.
[[nodiscard]] bool append_log_copy(const Path& run, int file, std::int64_t pages_end);

// Does nothing unless the run needs its log, lacks it, and holds a copy.
void restore_log(const Path& run);

// Whether SQLite needs the log and its index beside this run even to read it.
bool uses_log(const Path& run);

}  // namespace agon
