#pragma once

#include <vector>

#include "stats/ratings.h"
#include "stats/sequential_test.h"
#include "tournament/referees/data.h"
#include "tournament/store/run_reader.h"

namespace agon {

struct FaultTally {
  std::int64_t count = 0;
  std::int64_t first_match = 0;
  std::string first_detail;
};

// A win is first place, alone or with team-mates. A draw is first place shared with an opponent.
struct Standing : Results, Rating {
  int bot = 0;  // its place in the definition
  std::vector<Results> by_seat;
  std::array<FaultTally, names_of(FaultKind{}).size()> faults;
  std::int64_t missed_moves = 0;
  std::int64_t excused = 0;  // matches in which it failed only at first, perhaps for a busy machine
  // Where strengths are relative scores: the mean of its own scores, failures left out.
  std::optional<Estimate> mean_score;

  [[nodiscard]] std::int64_t fault_count() const;
};

// Counts cover every stored match. Ratings and pairings cover the seeds that are finished, up to
// the first one that is not, since quick matches finish first.
struct Standings {
  bool solo = false;      // strengths are mean scores, not Elo
  bool relative = false;  // and those are per cent of the best on each seed
  bool teams = false;
  bool filtered = false;
  bool seed_ignored = false;       // by the referee, in any match
  std::optional<bool> repeatable;  // whether the matches that were played twice came out the same
  std::int64_t matches = 0;
  std::int64_t drawn = 0;
  std::int64_t scheduled = 0;
  std::int64_t ticks = 0;
  std::uint64_t digest = 0;

  // Matches with the same moves and result are one game, whoever played them.
  std::int64_t distinct_games = 0;
  bool distinct_games_exact = true;
  std::int64_t rated_seeds = 0;
  std::int64_t distinct_seeds = 0;  // those of them that did not repeat another's games

  int groups = 0;
  std::vector<Standing> rows;  // group by group, best first; unrated bots come last
  std::vector<Results> by_seat;
  PairTable<Pairing> pairs;        // by `Standing::bot`
  std::optional<Verdict> verdict;  // in a sequential test; matches past its decision do not count

  [[nodiscard]] const Pairing& pairing(const Standing& row, const Standing& other) const {
    return pairs(row.bot, other.bot);
  }
  // Whether one of the two is the stronger: with 95% confidence for the whole table or, in a
  // sequential test, by its decision.
  [[nodiscard]] bool told_apart(const Standing& row, const Standing& other) const;
};

// Reads the run once. With conditions, only the matches whose data meets them all count, and a
// sequential test gets no verdict. Throws bad input for a key that no match has.
Standings compute_standings(RunReader& run, std::span<const referees::Condition> conditions = {});

}  // namespace agon
