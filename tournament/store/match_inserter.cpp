#include "tournament/store/match_inserter.h"

#include <SQLiteCpp/VariadicBind.h>

#include <charconv>

#include "replay/notes.h"

namespace agon {
namespace {

// A longer match does not wait, so that a batch never holds much memory.
constexpr std::size_t quick_match_bytes = 4'096;

constexpr const char* by_tick_schema =
    "CREATE TABLE IF NOT EXISTS by_tick(match INTEGER, seat INTEGER, json TEXT NOT NULL, "
    "PRIMARY KEY(match, seat))";

// The writer rolls back after any failure. OR FAIL spares SQLite a journal of the statement's own.
std::string match_insertion(int rows) {
  std::string text = "INSERT OR FAIL INTO matches VALUES (?, ?, ?, ?, ?, ?, ?)";
  for (int row = 1; row < rows; ++row) text += ", (?, ?, ?, ?, ?, ?, ?)";
  return text;
}

// [[bot,rank,score],...]
void write_seats(const MatchRecord& record, std::string& seats) {
  constexpr std::size_t longest_number = 20;
  std::array<char, (3 * longest_number + 6) * seat_limit> text;
  char* end = text.data();
  const auto append = [&](char before, std::int64_t number) {
    *end++ = before;
    end = std::to_chars(end, end + longest_number, number).ptr;
  };
  for (int seat = 0; seat < record.bots.size(); ++seat) {
    *end++ = seat == 0 ? '[' : ',';
    append('[', record.bots[seat]);
    append(',', record.placings[seat].rank);
    append(',', record.placings[seat].score);
    *end++ = ']';
  }
  *end++ = ']';
  seats.assign(text.data(), end - text.data());
}

void run_once(SQLite::Statement& statement) {
  statement.exec();
  statement.reset();
}

}  // namespace

MatchInserter::MatchInserter(const SQLite::Database& database, const CauseCodes& codes)
    : database_(database),
      codes_(codes),
      add_match_(database, match_insertion(1)),
      add_batch_(database, match_insertion(batch_rows)),
      add_fault_(database, "INSERT INTO faults VALUES(?, ?, ?, ?, ?)"),
      add_notes_(database, "INSERT INTO notes VALUES(?, ?, ?, ?)") {}

void MatchInserter::add(const MatchRecord& record) {
  Row& row = rows_[waiting_++];
  row.number = record.number;
  row.seed = record.seed;
  row.ticks = record.ticks;
  row.hash = record.hash;
  write_seats(record, row.seats);
  row.actions = record.packed_actions;
  codes_.encode(record.fates, row.causes);
  if (waiting_ == batch_rows || row.actions.size() > quick_match_bytes) flush();

  for (const auto& [tick, seat, fault] : record.forfeits) {
    SQLite::bind(add_fault_, record.number, tick, seat, std::string(name_of(fault.kind)),
                 fault.detail);
    run_once(add_fault_);
  }
  for (const SeatNotes& notes : record.notes) add_notes(record.number, notes);
  if (record.account.empty()) return;
  if (!add_account_) add_account_.emplace(database_, "INSERT INTO accounts VALUES(?, ?, ?)");
  SQLite::bind(*add_account_, record.number, record.account);
  add_account_->bindNoCopy(3, record.referee_log.data(),
                           static_cast<int>(record.referee_log.size()));
  run_once(*add_account_);
}

void MatchInserter::add_notes(std::int64_t match, const SeatNotes& notes) {
  SQLite::bind(add_notes_, match, notes.seat, notes.missed_moves, notes.log);
  run_once(add_notes_);
  const std::string by_tick = by_tick_text(notes);
  if (by_tick.empty()) return;
  if (!add_by_tick_) {
    // A run gains the table with its first row, as may one that was begun before there was any.
    SQLite::Statement(database_, by_tick_schema).exec();
    add_by_tick_.emplace(database_, "INSERT OR REPLACE INTO by_tick VALUES(?, ?, ?)");
  }
  SQLite::bind(*add_by_tick_, match, notes.seat, by_tick);
  run_once(*add_by_tick_);
}

void MatchInserter::flush() {
  const auto waiting = std::span(rows_).first(std::exchange(waiting_, 0));
  if (waiting.size() == batch_rows) return insert(add_batch_, waiting);
  for (const Row& row : waiting) insert(add_match_, {&row, 1});
}

void MatchInserter::insert(SQLite::Statement& statement, std::span<const Row> rows) {
  int place = 0;
  for (const Row& row : rows) {
    statement.bind(++place, row.number);
    statement.bind(++place, static_cast<std::int64_t>(row.seed));
    statement.bind(++place, row.ticks);
    statement.bind(++place, static_cast<std::int64_t>(row.hash));
    statement.bindNoCopy(++place, row.seats);
    statement.bindNoCopy(++place, row.actions.data(), static_cast<int>(row.actions.size()));
    statement.bindNoCopy(++place, row.causes);
  }
  run_once(statement);
}

}  // namespace agon
