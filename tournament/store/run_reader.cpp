#include "tournament/store/run_reader.h"

#include <charconv>
#include <optional>

#include "runtime/text.h"
#include "tournament/store/sqlite.h"

namespace agon {
namespace {

std::string_view bytes_of(const SQLite::Column& column) {
  const auto* bytes = static_cast<const char*>(column.getBlob());
  return {bytes, static_cast<std::size_t>(column.getBytes())};
}

// Rows in order of their first column, the match.
class Rows {
 public:
  Rows(const SQLite::Database& database, const std::string& query, std::int64_t first)
      : row_(database, query) {
    row_.bind(1, first);
    advance();
  }

  [[nodiscard]] bool done() const { return !row_.hasRow(); }
  [[nodiscard]] std::int64_t match() const { return match_; }
  SQLite::Column operator[](int column) const { return row_.getColumn(column); }

  void advance() {
    if (row_.executeStep()) match_ = row_.getColumn(0).getInt64();
  }

  void take_those_of(std::int64_t match, auto visit) {
    for (; !done() && match_ <= match; advance()) {
      if (match_ == match) visit();
    }
  }

 private:
  SQLite::Statement row_;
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
  Pass(const SQLite::Database& database, Reading reading, std::int64_t first)
      : matches_(database,
                 "SELECT match, seed, ticks, hash, seats, actions FROM matches WHERE match >= ? "
                 "ORDER BY match",
                 first),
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
               first) {}

  [[nodiscard]] bool done() const { return matches_.done(); }

  // Returns false if the rows make no sense.
  bool read(const Definition& definition, MatchRecord& record) {
    record.number = matches_.match();
    record.seed = matches_[1].getInt64();
    record.ticks = matches_[2].getInt();
    record.hash = matches_[3].getInt64();
    bool sound = parse_seats(bytes_of(matches_[4]), definition, record) &&
                 record.number < match_limit && record.ticks >= 0;
    record.packed_actions = bytes_of(matches_[5]);
    matches_.advance();

    const auto seat_in = [&](const SQLite::Column& column) {
      sound = sound && column.getInt() >= 0 && column.getInt() < definition.seats;
      return column.getInt();
    };
    record.forfeits.clear();
    faults_.take_those_of(record.number, [&] {
      const auto kind =
          static_cast<FaultKind>(choose("fault", bytes_of(faults_[3]), names_of(FaultKind{})));
      record.forfeits.push_back(
          {faults_[1].getInt(), seat_in(faults_[2]), {kind, faults_[4].getString()}});
    });
    record.notes.clear();
    notes_.take_those_of(record.number, [&] {
      record.notes.push_back({{notes_[3].getString(), notes_[2].getInt()}, seat_in(notes_[1])});
    });
    return sound;
  }

 private:
  Rows matches_;
  Rows faults_;
  Rows notes_;
};

}  // namespace

struct RunReader::Connection {
  SQLite::Database database;
  std::optional<Pass> pass;
};

RunReader::RunReader(const Path& path, Games games) : path_(path) {
  const std::string text = on_run_file(path, [&] {
    // Opened for writing where that is allowed, so that SQLite can recover a run that was killed.
    connection_ = std::make_unique<Connection>(Connection{open_run(path, SQLite::OPEN_READWRITE)});
    connection_->database.exec("PRAGMA query_only = ON; PRAGMA cache_size = 16; BEGIN");
    return connection_->database.execAndGet("SELECT (SELECT definition FROM run)").getString();
  });
  try {
    definition_ = parse_definition(text, games);
  } catch (const Error& error) {
    throw error.within(path.string());
  }
}

RunReader::RunReader(RunReader&& other) noexcept = default;
RunReader::~RunReader() = default;

void RunReader::rewind(Reading reading, std::int64_t first) {
  on_run_file(path_, [&] { connection_->pass.emplace(connection_->database, reading, first); });
}

const MatchRecord* RunReader::next() {
  Pass& pass = *connection_->pass;
  if (pass.done()) return nullptr;
  if (on_run_file(path_, [&] { return pass.read(definition_, record_); })) return &record_;
  throw bad_input("{}: match {} is damaged. Copy the file again.", path_.string(), record_.number);
}

Replay RunReader::replay(std::int64_t number) {
  rewind(Reading::everything, number);
  const MatchRecord* record = next();
  if (record == nullptr || record->number != number) {
    const SQLite::Column last = connection_->database.execAndGet("SELECT max(match) FROM matches");
    if (last.isNull())
      throw bad_input("{} has no matches yet. Play them with agon resume.", path_.string());
    throw bad_input("{} has no match {}. The nearest is {}.", path_.string(), number,
                    record != nullptr ? record->number : last.getInt64());
  }
  try {
    Replay replay;
    unpack_replay(definition_, *record, replay);
    return replay;
  } catch (const Error& error) {
    throw error.within(fmt::format("{}:{}", path_.string(), number));
  }
}

}  // namespace agon
