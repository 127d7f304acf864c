#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "bots/redactor.h"
#include "tournament/record.h"
#include "tournament/referees/data.h"

namespace agon {

// Writes the results of one run's matches as text. Names are escaped once, not once a match.
class ResultWriter {
 public:
  static constexpr std::string_view csv_header =
      "match,game,seed,ticks,hash,seat,bot,rank,score,fault,detail,cause,trapped\n";

  // The definition must outlive the writer.
  explicit ResultWriter(const Definition& definition);
  ResultWriter(const Game& game, std::span<const std::string> names);

  // From now on, faults are redacted, and seeds are left out if they are secret.
  void withhold(Redactor redactor, bool seeds) {
    redactor_ = std::move(redactor);
    seeds_withheld_ = seeds;
  }

  enum class Numbered { no, yes };
  void append_json_line(fmt::memory_buffer& out, const MatchRecord& record,
                        Numbered numbered) const;
  // The same without the number and the braces, for an object that has more fields.
  void append_json_fields(fmt::memory_buffer& out, const MatchRecord& record) const;
  // A row for each seat.
  void append_csv_rows(fmt::memory_buffer& out, const MatchRecord& record) const;

 private:
  void append_data(fmt::memory_buffer& out, referees::Data data) const;
  [[nodiscard]] std::string shown_cause(const MatchRecord& record, int seat) const;
  void append_parameters(fmt::memory_buffer& out, const MatchRecord& record, int seat) const;

  const Game& game_;
  const Definition* tuned_ = nullptr;  // in a tuning run
  std::vector<std::string> json_names_;
  std::vector<std::string> csv_names_;
  Redactor redactor_;
  bool seeds_withheld_ = false;
};

}  // namespace agon
