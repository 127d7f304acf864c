#include "tournament/store/run_writer.h"

#include <sqlite3.h>

#include <chrono>
#include <utility>

#include "os/files.h"
#include "os/interrupt.h"
#include "os/waiting.h"
#include "tournament/sharing.h"
#include "tournament/store/log_copy.h"
#include "tournament/store/match_inserter.h"
#include "tournament/store/run_reader.h"
#include "tournament/store/sqlite.h"

namespace agon {
namespace {

// How far the run's file, without its log, may fall behind.
constexpr auto checkpoint_interval = std::chrono::seconds(1);

constexpr std::size_t fates_per_commit = 50'000;

// The tables of format 1, which `upgrade` then adds to. A match is one row, with its seats as JSON:
// a row for each seat would cost more than playing it.
constexpr const char* schema = R"(
  CREATE TABLE run(definition TEXT NOT NULL);
  CREATE TABLE matches(match INTEGER PRIMARY KEY, seed INTEGER NOT NULL, ticks INTEGER NOT NULL,
                       hash INTEGER NOT NULL, seats TEXT NOT NULL, actions BLOB NOT NULL);
  CREATE TABLE faults(match INTEGER, tick INTEGER, seat INTEGER, fault TEXT NOT NULL,
                      detail TEXT NOT NULL, PRIMARY KEY(match, tick, seat));
  CREATE TABLE notes(match INTEGER, seat INTEGER, missed_moves INTEGER NOT NULL, log TEXT NOT NULL,
                     PRIMARY KEY(match, seat));
  CREATE VIEW bots AS
    SELECT key AS id, value ->> 'name' AS name, value ->> 'spec' AS spec
    FROM run, json_each(definition, '$.bots');
)";

// Only a referee's run has this table.
constexpr const char* accounts_schema =
    "CREATE TABLE accounts(match INTEGER PRIMARY KEY, account TEXT NOT NULL, log BLOB NOT NULL)";

constexpr const char* causes_schema = R"(
  ALTER TABLE matches ADD COLUMN causes TEXT NOT NULL DEFAULT '';
  CREATE TABLE cause_codes(code TEXT PRIMARY KEY, cause TEXT NOT NULL, trapped INTEGER NOT NULL)
    WITHOUT ROWID;
  DROP VIEW IF EXISTS results;
  CREATE VIEW results AS
    SELECT matches.match, seed, ticks, item.key AS seat,
           (SELECT definition FROM run) ->> ('$.bots[' || (item.value ->> 0) || '].name') AS bot,
           item.value ->> 1 AS rank, item.value ->> 2 AS score, fault, detail,
           iif(fault IS NULL, {}, 'forfeit') AS cause,
           fault IS NULL AND trapped IS 1 AS trapped
    FROM matches, json_each(seats) AS item
    LEFT JOIN faults ON faults.match = matches.match AND faults.seat = item.key
    LEFT JOIN cause_codes ON code = substr(causes, item.key + 1, 1);
)";

constexpr const char* cause_from_referee =
    "(SELECT CAST(account ->> ('$.seats[' || item.key || '].data.cause') AS TEXT) FROM accounts "
    "WHERE accounts.match = matches.match)";

// Brings the tables to the present format. No row is rewritten, so it is quick for any run.
void upgrade(SQLite::Database& database) {
  if (!database.tableExists("cause_codes")) {
    database.exec(fmt::format(fmt::runtime(causes_schema),
                              database.tableExists("accounts") ? cause_from_referee : "cause"));
  }
  if (database.execAndGet("PRAGMA user_version").getInt() < run_format_version)
    database.exec(fmt::format("PRAGMA user_version = {}", run_format_version));
}

// SQLite never locks the byte that this does.
Descriptor lock_for_writing(const Path& path) {
  if (std::optional<Descriptor> file = open_locked(path)) return std::move(*file);
  throw bad_input("another agon is writing {}. Wait for it to finish, or stop it first.",
                  path.string());
}

// Those of the next few matches, by number. Its reader is closed before they are written, since it
// would keep the writer waiting.
std::vector<std::pair<std::int64_t, Fates>> fates_from(const Path& path, Games games,
                                                       std::int64_t first) {
  RunReader run(path, games);
  run.work_out_causes();
  run.rewind(Reading::results, first);
  std::vector<std::pair<std::int64_t, Fates>> found;
  while (found.size() < fates_per_commit && !interrupted()) {
    const MatchRecord* record = run.next();
    if (record == nullptr) break;
    found.emplace_back(record->number, record->fates);
  }
  return found;
}

SQLite::Database begin_writing(const Path& path) {
  SQLite::Database database = open_run(path, SQLite::OPEN_READWRITE);
  // The write-ahead log lets others read the run while it is going.
  database.exec(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0;"
      "PRAGMA journal_size_limit = 0; BEGIN");
  upgrade(database);
  return database;
}

}  // namespace

void create_run(const Path& path, const Definition& definition) {
  const DraftFile draft(path);
  SQLite::Database database(":memory:", SQLite::OPEN_READWRITE);
  // Large pages halve the cost of storing a match.
  database.exec(fmt::format("PRAGMA page_size = 16384; PRAGMA application_id = {}; {}",
                            run_application_id, schema));
  if (definition.referee) database.exec(accounts_schema);
  upgrade(database);
  SQLite::Statement insert(database, "INSERT INTO run VALUES(?)");
  insert.bind(1, definition_text(definition));
  insert.exec();
  sqlite3_int64 size = 0;
  const std::unique_ptr<unsigned char, decltype(&sqlite3_free)> bytes(
      sqlite3_serialize(database.getHandle(), "main", &size, 0), sqlite3_free);
  draft.write({reinterpret_cast<const char*>(bytes.get()), static_cast<std::size_t>(size)},
              holds_secrets(definition) ? Readers::owner : Readers::usual);
  publish_run(draft, path);
}

void publish_run(const DraftFile& draft, const Path& path) {
  require_new_file(path);
  // SQLite would take the side files of a deleted run of this name for this one's.
  std::error_code unknown;
  for (const char* suffix : {"-wal", "-shm", "-journal"}) remove(Path(path) += suffix, unknown);
  draft.publish();
}

struct RunWriter::Connection {
  SQLite::Database database;
  CauseCodes codes;
  MatchInserter matches{database, codes};
  int changes_checkpointed = 0;
  Clock::time_point next_checkpoint = Clock::now() + checkpoint_interval;

  // If a kill left a copy of the log behind, SQLite may count that among the file's pages, and
  // would take the file for damaged if it were cut shorter.
  std::int64_t size_at_start;

  explicit Connection(const Path& path)
      : database(begin_writing(path)), size_at_start(static_cast<std::int64_t>(file_size(path))) {}

  [[nodiscard]] bool checkpoint_due() const {
    return database.getTotalChanges() != changes_checkpointed && Clock::now() >= next_checkpoint;
  }

  // Called between transactions. log_copy.h says why the log is copied first.
  void checkpoint(const Path& path, int file) {
    const Clock::time_point began = Clock::now();
    database.exec("BEGIN IMMEDIATE");
    const std::int64_t pages_end =
        database
            .execAndGet("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            .getInt64();
    const std::int64_t copy_start = std::max(pages_end, size_at_start);
    if (!append_log_copy(path, file, copy_start))
      throw SQLite::Exception(std::strerror(errno), SQLITE_IOERR);
    // The log grows for as long as a reader holds up the checkpoints, and so does each copy.
    next_checkpoint =
        began + std::max<Clock::duration>(checkpoint_interval, 10 * (Clock::now() - began));
    changes_checkpointed = database.getTotalChanges();
    database.exec("COMMIT");
    SQLite::Statement moved(database, "PRAGMA wal_checkpoint(PASSIVE)");
    moved.executeStep();
    // SQLite cuts the copy off only if it had a page to move.
    const bool is_whole = moved.getColumn(0).getInt() == 0 &&
                          moved.getColumn(1).getInt() == moved.getColumn(2).getInt();
    if (is_whole && std::cmp_greater(file_size(path), copy_start)) resize_file(path, copy_start);
  }
};

RunWriter::RunWriter(const Path& path) : path_(path), lock_(lock_for_writing(path)) {}

RunWriter::~RunWriter() = default;

// Connects on first use, so that a run which is then refused stays untouched.
void RunWriter::change(auto work) {
  try {
    if (!connection_) connection_ = std::make_unique<Connection>(path_);
    if (game_ != nullptr && connection_->codes.empty())
      connection_->codes.extend(connection_->database, *game_);
    work(*connection_);
  } catch (const SQLite::Exception& failure) {
    if (connection_) skip_checkpoint_on_close(connection_->database);
    // Closing rolls back, so that a match can never be kept without its faults.
    connection_.reset();
    throw explain(failure, path_);
  }
}

void RunWriter::add(const MatchRecord& record) {
  change([&](Connection& connection) { connection.matches.add(record); });
}

std::int64_t RunWriter::add_missing_causes(Games games) {
  {
    const RunReader run(path_, games);
    name_causes(*run.definition().game);
    if (!run.lacks_causes()) return 0;
  }
  std::int64_t added = 0;
  for (std::int64_t first = 0; !interrupted();) {
    const auto found = fates_from(path_, games, first);
    if (found.empty()) break;
    first = found.back().first + 1;
    change([&](Connection& connection) {
      SQLite::Statement update(connection.database,
                               "UPDATE matches SET causes = ? WHERE match = ? AND causes = ''");
      std::string letters;
      for (const auto& [number, fates] : found) {
        connection.codes.encode(fates, letters);
        if (letters.empty()) continue;
        update.bind(1, letters);
        update.bind(2, number);
        added += update.exec();
        update.reset();
      }
    });
    commit();
  }
  return added;
}

void RunWriter::redefine(const Definition& definition) {
  change([&](Connection& connection) {
    SQLite::Statement update(connection.database, "UPDATE run SET definition = ?");
    update.bind(1, definition_text(definition));
    update.exec();
  });
}

void RunWriter::drop_matches_from(std::int64_t number) {
  change([&](Connection& connection) {
    connection.matches.flush();
    for (const char* table : {"matches", "faults", "notes", "by_tick", "accounts"}) {
      if (!connection.database.tableExists(table)) continue;
      connection.database.exec(fmt::format("DELETE FROM {} WHERE match >= {}", table, number));
    }
  });
}

void RunWriter::commit() {
  change([&](Connection& connection) {
    connection.matches.flush();
    connection.database.exec("COMMIT");
    if (connection.checkpoint_due()) connection.checkpoint(path_, lock_.get());
    connection.database.exec("BEGIN");
  });
}

void RunWriter::checkpoint_if_due() {
  if (connection_ && connection_->checkpoint_due()) commit();
}

void RunWriter::finish() {
  if (!connection_) return;
  change([&](Connection& connection) {
    SQLite::Database& database = connection.database;
    connection.matches.flush();
    database.exec("COMMIT");
    connection.checkpoint(path_, lock_.get());
    // This fails while someone is reading, and then the run stays as it is, whole.
    database.setBusyTimeout(0);
    database.tryExec("PRAGMA journal_mode = DELETE");
  });
  connection_.reset();
}

}  // namespace agon
