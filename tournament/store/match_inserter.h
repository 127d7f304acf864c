#pragma once

#include "tournament/record.h"
#include "tournament/store/cause_codes.h"
#include "tournament/store/sqlite.h"

namespace agon {

// Turns records into a run's rows. Starting a statement costs as much as storing a quick match, so
// those wait until there are enough for one large statement.
class MatchInserter {
 public:
  MatchInserter(const SQLite::Database& database, const CauseCodes& codes);

  void add(const MatchRecord& record);
  // Inserts those that are waiting.
  void flush();

 private:
  static constexpr int batch_rows = 32;

  struct Row {
    std::int64_t number = 0;
    Seed seed = 0;
    int ticks = 0;
    std::uint64_t hash = 0;
    std::string seats;
    std::string actions;
    std::string causes;
  };

  void add_notes(std::int64_t match, const SeatNotes& notes);
  static void insert(SQLite::Statement& statement, std::span<const Row> rows);

  const SQLite::Database& database_;
  const CauseCodes& codes_;
  SQLite::Statement add_match_;
  SQLite::Statement add_batch_;
  SQLite::Statement add_fault_;
  SQLite::Statement add_notes_;
  // Not every run has these tables.
  std::optional<SQLite::Statement> add_account_;
  std::optional<SQLite::Statement> add_by_tick_;
  std::array<Row, batch_rows> rows_;
  int waiting_ = 0;
};

}  // namespace agon
