#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include "runtime/error.h"
#include "runtime/files.h"

// What the reader and the writer of runs share. Only their sources include this.
namespace agon {

inline constexpr int run_application_id = 0x61676f6e;  // "agon"
inline constexpr int run_format_version = 1;

// Throws bad input unless the file is a run of a format that this release reads.
SQLite::Database open_run(const Path& path, int access);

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
