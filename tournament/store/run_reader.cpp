#include "tournament/store/run_reader.h"

#include <nlohmann/json.hpp>
#include <sqlite3.h>

#include <charconv>
#include <optional>
#include <set>

#include "replay/notes.h"
#include "replay/verify.h"
#include "runtime/text.h"
#include "tournament/store/cause_codes.h"
#include "tournament/store/sqlite.h"

namespace agon {
namespace {

// Rows in order of their first column, the match. SQLiteCpp's columns would slow a pass by a tenth.
class Rows {
 public:
  Rows(const SQLite::Database& database, const char* query, std::int64_t first) {
    sqlite3_stmt* statement = nullptr;
    database.check(sqlite3_prepare_v2(database.getHandle(), query, -1, &statement, nullptr));
    row_.reset(statement);
    sqlite3_bind_int64(statement, 1, first);
    advance();
  }

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] std::int64_t match() const { return match_; }
  [[nodiscard]] std::int64_t wide(int column) const {
    return sqlite3_column_int64(row_.get(), column);
  }
  [[nodiscard]] int number(int column) const { return sqlite3_column_int(row_.get(), column); }
  [[nodiscard]] std::string_view bytes(int column) const {
    const auto* start = static_cast<const char*>(sqlite3_column_blob(row_.get(), column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(row_.get(), column))};
  }

  void advance() {
    const int result = sqlite3_step(row_.get());
    done_ = result != SQLITE_ROW;
    if (!done_) {
      match_ = wide(0);
    } else if (result != SQLITE_DONE) {
      throw SQLite::Exception(sqlite3_db_handle(row_.get()), result);
    }
  }

  void take_those_of(std::int64_t match, auto visit) {
    for (; !done() && match_ <= match; advance()) {
      if (match_ == match) visit();
    }
  }

 private:
  std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> row_{nullptr, sqlite3_finalize};
  bool done_ = false;
  std::int64_t match_ = 0;
};

// Reads [[bot,rank,score],...] exactly as it is written: a JSON parser would take most of a pass.
bool parse_seats(std::string_view text, const Definition& definition, MatchRecord& record) {
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto mark = [&](char expected) { return at != end && *at++ == expected; };
  const auto number = [&](auto& into) {
    const auto [next, failure] = std::from_chars(at, end, into);
    at = next;
    return failure == std::errc{};
  };
  record.bots.resize_for_overwrite(definition.seats);
  record.placings.resize_for_overwrite(definition.seats);
  for (int seat = 0; seat < definition.seats; ++seat) {
    int& bot = record.bots[seat];
    Placing& placing = record.placings[seat];
    const bool read = mark(seat == 0 ? '[' : ',') && mark('[') && number(bot) && mark(',') &&
                      number(placing.rank) && mark(',') && number(placing.score) && mark(']');
    if (!read || bot < 0 || bot >= std::ssize(definition.bots) || placing.rank < 1 ||
        placing.rank > definition.seats) {
      return false;
    }
  }
  return mark(']') && at == end;
}

class Pass {
 public:
  Pass(const SQLite::Database& database, Reading reading, std::int64_t first, bool has_accounts,
       const CauseCodes& codes)
      : lowest_(first),
        codes_(&codes),
        matches_(database,
                 fmt::format("SELECT match, seed, ticks, hash, seats, actions, {} FROM matches "
                             "WHERE match >= ? ORDER BY match",
                             codes.empty() ? "''" : "causes")
                     .c_str(),
                 first == 0 ? INT64_MIN : first),
        faults_(database,
                "SELECT match, tick, seat, fault, detail FROM faults WHERE match >= ? ORDER BY "
                "match, tick, seat",
                first),
        notes_(database,
               reading == Reading::everything
                   ? "SELECT match, seat, missed_moves, log FROM notes WHERE match >= ? ORDER BY "
                     "match, seat"
                   : "SELECT match, seat, missed_moves, '' FROM notes WHERE match >= ? AND "
                     "missed_moves > 0 ORDER BY match, seat",
               first) {
    if (reading == Reading::everything && database.tableExists("by_tick")) {
      by_tick_.emplace(
          database, "SELECT match, seat, json FROM by_tick WHERE match >= ? ORDER BY match, seat",
          first);
    }
    if (!has_accounts) return;
    accounts_.emplace(
        database,
        reading == Reading::everything
            ? "SELECT match, account, log FROM accounts WHERE match >= ? ORDER BY match"
            : "SELECT match, account, '' FROM accounts WHERE match >= ? ORDER BY match",
        first);
  }

  [[nodiscard]] bool done() const { return matches_.done(); }
  [[nodiscard]] std::int64_t next_number() const { return matches_.match(); }

  // Returns false if the rows make no sense.
  bool read(const Definition& definition, MatchRecord& record) {
    record.number = matches_.match();
    record.seed = matches_.wide(1);
    record.ticks = matches_.number(2);
    record.hash = matches_.wide(3);
    // A stranger's table may have no key, and text for numbers, which SQLite sorts after them all.
    if (record.number < lowest_ || record.number >= match_limit) return false;
    lowest_ = record.number + 1;
    bool sound = parse_seats(matches_.bytes(4), definition, record) && record.ticks >= 0;
    record.packed_actions = matches_.bytes(5);
    codes_->decode(matches_.bytes(6), definition.seats, record.fates);
    matches_.advance();

    const auto checked_seat = [&](int seat) {
      sound = sound && seat >= 0 && seat < definition.seats;
      return seat;
    };
    record.forfeits.clear();
    faults_.take_those_of(record.number, [&] {
      const auto kind =
          static_cast<FaultKind>(choose("fault", faults_.bytes(3), names_of(FaultKind{})));
      record.forfeits.push_back({faults_.number(1),
                                 checked_seat(faults_.number(2)),
                                 {kind, std::string(faults_.bytes(4))}});
    });
    record.notes.clear();
    notes_.take_those_of(record.number, [&] {
      record.notes.push_back(
          {{std::string(notes_.bytes(3)), notes_.number(2)}, checked_seat(notes_.number(1))});
    });
    if (by_tick_)
      by_tick_->take_those_of(record.number, [&] { sound = sound && take_by_tick(record); });
    if (!accounts_) return sound;
    record.account.clear();
    accounts_->take_those_of(record.number, [&] {
      record.account = accounts_->bytes(1);
      record.referee_log = accounts_->bytes(2);
    });
    return sound && !record.account.empty();
  }

 private:
  bool take_by_tick(MatchRecord& record) const {
    const auto notes = std::ranges::find(record.notes, by_tick_->number(1), &SeatNotes::seat);
    // A user may have deleted logs to make the file smaller.
    if (notes == record.notes.end()) return true;
    if (!notes->log_parts.empty() || !notes->series.empty()) return false;
    try {
      read_by_tick(parse_json(by_tick_->bytes(2)), *notes);
    } catch (const Error&) {
      // Or edited one, which is then of no known ticks.
      notes->log_parts.clear();
    }
    return true;
  }

  std::int64_t lowest_;  // that the next match can have as its number
  const CauseCodes* codes_;
  Rows matches_;
  Rows faults_;
  Rows notes_;
  std::optional<Rows> by_tick_;
  std::optional<Rows> accounts_;
};

}  // namespace

struct RunReader::Connection {
  SQLite::Database database;
  CauseCodes codes;
  std::optional<Pass> pass;
  // These serve to work out causes.
  std::unique_ptr<Simulation> simulation;
  Replay replay;
};

RunReader::RunReader(const Path& path, Games games) : path_(path) {
  const std::string text = on_run_file(path, [&] {
    connection_ = std::make_unique<Connection>(Connection{open_run_to_read(path)});
    connection_->database.exec("PRAGMA query_only = ON; PRAGMA cache_size = 16; BEGIN");
    return connection_->database.execAndGet("SELECT (SELECT definition FROM run)").getString();
  });
  try {
    definition_ = parse_definition(text, games);
  } catch (const Error& error) {
    throw error.within(path.string());
  }
  on_run_file(path, [&] { connection_->codes.read(connection_->database, *definition_.game); });
}

RunReader::RunReader(RunReader&& other) noexcept = default;
RunReader::~RunReader() = default;

void RunReader::rewind(Reading reading, std::int64_t first) {
  on_run_file(path_, [&] {
    connection_->pass.emplace(connection_->database, reading, first,
                              definition_.referee.has_value(), connection_->codes);
  });
}

const MatchRecord* RunReader::next() {
  Pass& pass = *connection_->pass;
  if (pass.done()) return nullptr;
  if (!on_run_file(path_, [&] { return pass.read(definition_, record_); }))
    throw bad_input("{}: match {} is damaged. Copy the file again.", path_.string(),
                    record_.number);
  if (works_out_causes_ && record_.fates.empty()) replay_for_causes();
  return &record_;
}

void RunReader::replay_for_causes() {
  std::unique_ptr<Simulation>& simulation = connection_->simulation;
  try {
    if (!simulation) simulation = definition_.simulate();
    unpack_replay(definition_, record_, connection_->replay);
    if (!verify(*simulation, connection_->replay)) simulation->tell_fates(record_.fates);
  } catch (const Error&) {
    // The results still stand when the game has changed and refuses the actions.
  }
}

bool RunReader::lacks_causes() const {
  if (definition_.game->causes.empty()) return false;
  const SQLite::Database& database = connection_->database;
  const char* query = connection_->codes.empty() ? "SELECT 1 FROM matches"
                                                 : "SELECT 1 FROM matches WHERE causes = ''";
  return on_run_file(path_, [&] { return SQLite::Statement(database, query).executeStep(); });
}

// Each block has a pass of its own, which takes its turn as the reader's for one seed at a time.
void RunReader::for_each_by_seed(const std::function<bool(const MatchRecord&)>& visit) {
  const Schedule schedule(definition_);
  const std::span<const Block> blocks = schedule.blocks();
  std::vector<std::optional<Pass>> passes(blocks.size());
  std::set<std::pair<std::int64_t, std::size_t>> turns;  // the next seed of each block
  std::optional<Pass>& pass = connection_->pass;
  // A damaged file may have any number, which reading the match then finds out.
  const auto next_number = [&](std::size_t index) {
    return std::clamp(pass->next_number(), blocks[index].first, match_limit);
  };
  const auto put_aside = [&](std::size_t index) {
    const std::int64_t number = next_number(index);
    if (!pass->done() && (number < blocks[index].end() || index + 1 == blocks.size()))
      turns.emplace(blocks[index].seed_index(number), index);
    pass.swap(passes[index]);
  };
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    rewind(Reading::results, blocks[index].first);
    put_aside(index);
  }
  while (!turns.empty()) {
    const std::size_t index = turns.extract(turns.begin()).value().second;
    pass.swap(passes[index]);
    const std::int64_t end =
        blocks.size() == 1 ? match_limit : schedule.end_of_stretch(next_number(index));
    do {
      if (!visit(*next())) return;
    } while (!pass->done() && pass->next_number() < end);
    put_aside(index);
  }
}

bool RunReader::has_match(std::int64_t number) const {
  return on_run_file(path_, [&] {
    const std::string query = fmt::format("SELECT count(*) FROM matches WHERE match = {}", number);
    return connection_->database.execAndGet(query).getInt() > 0;
  });
}

std::optional<std::int64_t> RunReader::last_match() const {
  return on_run_file(path_, [&]() -> std::optional<std::int64_t> {
    const SQLite::Column last = connection_->database.execAndGet("SELECT max(match) FROM matches");
    if (last.isNull()) return std::nullopt;
    return std::clamp<std::int64_t>(last.getInt64(), 0, match_limit);
  });
}

const MatchRecord& RunReader::match(std::int64_t number) {
  rewind(Reading::everything, number);
  const MatchRecord* record = next();
  if (record == nullptr || record->number != number) {
    const std::optional<std::int64_t> last = last_match();
    if (!last)
      throw bad_input("{} has no matches yet. Play them with agon resume.", path_.string());
    throw bad_input("{} has no match {}. The nearest is {}.", path_.string(), number,
                    record != nullptr ? record->number : *last);
  }
  return *record;
}

Replay RunReader::replay(std::int64_t number) {
  const MatchRecord& record = match(number);
  try {
    Replay replay;
    unpack_replay(definition_, record, replay);
    return replay;
  } catch (const Error& error) {
    throw error.within(fmt::format("{}:{}", path_.string(), number));
  }
}

}  // namespace agon
