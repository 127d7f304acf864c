#include "games/trek/server/scoreboard.h"

#include <SQLiteCpp/VariadicBind.h>
#include <sqlite3.h>

#include "games/trek/server/log.h"
#include "tournament/store/sqlite.h"

namespace agon::shared_trek {
namespace {

constexpr int application_id = 0x7472656b;  // "trek"
constexpr int format_version = 1;

constexpr const char* schema = R"(
  CREATE TABLE scores (
    name TEXT PRIMARY KEY, games INTEGER NOT NULL, points INTEGER NOT NULL,
    kills INTEGER NOT NULL, deaths INTEGER NOT NULL, best INTEGER NOT NULL) STRICT;
  CREATE TABLE counter (last_game INTEGER NOT NULL) STRICT;
  INSERT INTO counter VALUES (0);)";

constexpr const char* add_score = R"(
  INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    games = games + excluded.games, points = points + excluded.points,
    kills = kills + excluded.kills, deaths = deaths + excluded.deaths,
    best = max(best, excluded.best))";

Error not_a_scoreboard(const Path& path) {
  return bad_input("{} is not a scoreboard. Move it away, and a new one is begun.", path.string());
}

auto on_scoreboard(const Path& path, auto work) {
  try {
    return work();
  } catch (const SQLite::Exception& failure) {
    throw failure.getErrorCode() == SQLITE_NOTADB ? not_a_scoreboard(path) : explain(failure, path);
  }
}

SQLite::Database open_scoreboard(const PrivateFolder& state, int access) {
  // SQLite would give its side files this user's own group, and so shut the others out.
  for (const char* suffix : {"", "-wal", "-shm"}) {
    state.create(std::string(file::scores) + suffix);
  }
  SQLite::Database database = open_database(state.path() / file::scores, access);
  int keep = 1;
  sqlite3_file_control(database.getHandle(), "main", SQLITE_FCNTL_PERSIST_WAL, &keep);
  return database;
}

// False for a file in which nothing has been written yet.
bool has_tables(SQLite::Database& database, const Path& path) {
  if (database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt() == 0) return false;
  if (database.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw not_a_scoreboard(path);
  }
  require_format_version(database, path, format_version);
  return true;
}

}  // namespace

Scoreboard::Scoreboard(const PrivateFolder& state) : path_(state.path() / file::scores) {
  on_scoreboard(path_, [&] {
    database_ = std::make_unique<SQLite::Database>(open_scoreboard(state, SQLite::OPEN_READWRITE));
    const bool begun = has_tables(*database_, path_);
    database_->exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    if (!begun) {
      database_->exec(
          fmt::format("BEGIN; {} PRAGMA application_id = {}; PRAGMA user_version = {}; COMMIT",
                      schema, application_id, format_version));
    }
    last_game_ = saved_game_ = database_->execAndGet("SELECT last_game FROM counter").getInt();
  });
}

Scoreboard::~Scoreboard() = default;

int Scoreboard::next_game(int taken) {
  last_game_ = std::max(last_game_, taken) + 1;
  // If the file is locked, this master's own count has to do, and `save` stores it later.
  attempt([&] {
    on_scoreboard(path_, [&] {
      database_->setBusyTimeout(50);
      SQLite::Transaction transaction(*database_);
      database_->exec(
          fmt::format("UPDATE counter SET last_game = max(last_game + 1, {})", last_game_));
      last_game_ = database_->execAndGet("SELECT last_game FROM counter").getInt();
      transaction.commit();
      saved_game_ = last_game_;
    });
  });
  return last_game_;
}

void Scoreboard::save(int patience_ms) {
  if (unsaved_.empty() && saved_game_ == last_game_) return;
  on_scoreboard(path_, [&] {
    database_->setBusyTimeout(patience_ms);
    SQLite::Transaction transaction(*database_);
    database_->exec(fmt::format("UPDATE counter SET last_game = max(last_game, {})", last_game_));
    SQLite::Statement add(*database_, add_score);
    for (const Score& gain : unsaved_) {
      SQLite::bind(add, gain.name, gain.games, gain.points, gain.kills, gain.deaths, gain.best);
      add.exec();
      add.reset();
    }
    transaction.commit();
  });
  unsaved_.clear();
  saved_game_ = last_game_;
}

std::vector<Score> read_scores(const PrivateFolder& state) {
  const Path path = state.path() / file::scores;
  std::vector<Score> scores;
  if (!exists(path)) return scores;
  on_scoreboard(path, [&] {
    SQLite::Database database = open_scoreboard(state, SQLite::OPEN_READONLY);
    if (!has_tables(database, path)) return;
    SQLite::Statement rows(database,
                           "SELECT name, games, points, kills, deaths, best FROM scores "
                           "ORDER BY points DESC, kills DESC, name");
    while (rows.executeStep()) scores.push_back(rows.getColumns<Score, 6>());
  });
  return scores;
}

}  // namespace agon::shared_trek
