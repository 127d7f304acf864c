#include "tournament/store/sqlite.h"

#include <sqlite3.h>

#include "os/files.h"
#include "os/folder.h"
#include "runtime/text.h"
#include "tournament/store/log_copy.h"

namespace agon {
namespace {

constexpr int busy_timeout_ms = 5'000;

Error not_a_run(const Path& path) {
  return bad_input("{} is not a run. Give a .db file that agon tournament wrote.", path.string());
}

}  // namespace

SQLite::Database open_database(const Path& path, int access) {
  // An absolute path is never taken for a URI or for ":memory:".
  SQLite::Database database(absolute(path).string(), access | SQLITE_OPEN_NOMUTEX, busy_timeout_ms);
  // The file may be a stranger's, whose views and triggers could run for ever.
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
  // A column that is computed as it is read could make gigabytes of a few bytes.
  constexpr const char* computed_columns =
      "SELECT count(*) FROM (VALUES ('run'), ('matches'), ('faults'), ('notes'), ('by_tick'), "
      "('accounts'), ('cause_codes')), "
      "pragma_table_xinfo(column1) WHERE hidden";
  if (database.execAndGet(computed_columns).getInt() > 0) throw not_a_run(path);
  return database;
}

void require_format_version(SQLite::Database& database, const Path& path, int newest) {
  const int version = database.execAndGet("PRAGMA user_version").getInt();
  if (version > newest) {
    throw bad_input(
        "{} has format version {}, but this agon reads up to version {}. Use a newer agon.",
        path.string(), version, newest);
  }
}

SQLite::Database open_run(const Path& path, int access) {
  std::error_code unknown;
  if (!exists(path, unknown))
    throw bad_input("there is no file {}. Give the path of a run.", path.string());
  if (!is_regular_file(path, unknown)) throw not_a_run(path);
  restore_log(path);
  SQLite::Database database = open_database(path, access);
  if (database.execAndGet("PRAGMA application_id").getInt() != run_application_id)
    throw not_a_run(path);
  require_format_version(database, path, run_format_version);
  return database;
}

SQLite::Database open_run_to_read(const Path& path) {
  const Path log = log_path(path);
  std::error_code unknown;
  const bool has_log = exists(log, unknown);
  const bool has_index =
      std::filesystem::exists(log.native().substr(0, log.native().rfind('-')) + "-shm", unknown);
  if (!(has_log && has_index) && !is_writable(log.parent_path()) &&
      is_regular_file(path, unknown) && uses_log(path)) {
    // SQLite cannot make its side files there.
    const Path copy = new_scratch_folder() / path.filename();
    copy_file(path, copy);
    if (has_log) copy_file(log, log_path(copy));
    return open_run(copy, SQLite::OPEN_READONLY);
  }
  // Opened for writing where that is allowed, so that the last reader of a run that was killed
  // makes a checkpoint as it closes. On a full disk that would only damage the file.
  SQLite::Database database = open_run(path, SQLite::OPEN_READWRITE);
  if (has_log && space(log, unknown).available < file_size(log, unknown))
    skip_checkpoint_on_close(database);
  return database;
}

void skip_checkpoint_on_close(SQLite::Database& database) {
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

Error explain(const SQLite::Exception& failure, const Path& path) {
  switch (failure.getErrorCode()) {
    case SQLITE_NOTADB: return not_a_run(path);
    case SQLITE_BUSY:
      return machine_failed(
          "another program is holding {}, such as an export into a pager. End it, then try again.",
          path.string());
    case SQLITE_CORRUPT:
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT:
      return bad_input("{} is damaged or incomplete ({}). Copy the file again.", path.string(),
                       printable(failure.what()));
    default:
      return machine_failed(
          "cannot use {}: {}. Check the disk's free space and the file's permissions.",
          path.string(), printable(failure.what()));
  }
}

}  // namespace agon
