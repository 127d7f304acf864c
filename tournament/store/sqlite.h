#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include "runtime/error.h"
#include "runtime/files.h"

// What the readers and writers of SQLite files share. Only their sources include this.
namespace agon {

inline constexpr int run_application_id = 0x61676f6e;  // "agon"
inline constexpr int run_format_version = 2;

SQLite::Database open_database(const Path& path, int access);

// Throws bad input, naming both versions, if the file's format is newer.
void require_format_version(SQLite::Database& database, const Path& path, int newest);

// Throws bad input unless the file is a run of a format that this release reads.
SQLite::Database open_run(const Path& path, int access);

// The same for a reader, which may be unable to write in the run's folder.
SQLite::Database open_run_to_read(const Path& path);

void skip_checkpoint_on_close(SQLite::Database& database);

Error explain(const SQLite::Exception& failure, const Path& path);

// Calls `work`, turning SQLite's exceptions into Errors that name the file.
auto on_run_file(const Path& path, auto work) {
  try {
    return work();
  } catch (const SQLite::Exception& failure) {
    throw explain(failure, path);
  }
}

}  // namespace agon
