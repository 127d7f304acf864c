#include "tournament/standings.h"

#include <cmath>

#include "runtime/checksum.h"
#include "sim/core/hash.h"
#include "stats/bradley_terry.h"
#include "stats/distinct_count.h"
#include "stats/solo_scores.h"
#include "tournament/trial.h"

namespace agon {
namespace {

// Strengths that differ by less are equal but for rounding.
constexpr double resolution = 1e-6;
// Equal bots split this many seeds all one way less than 5% of the time.
constexpr std::int64_t telling_sweep = 6;

// The final hash would not do: it covers the seed, even where that changes nothing.
std::uint64_t game_hash(const MatchRecord& record) {
  Hasher hasher;
  hasher.add(checksum(record.packed_actions, record.ticks));
  for (const Placing& placing : record.placings) {
    hasher.add(placing.rank);
    hasher.add(placing.score);
  }
  return hasher.hash();
}

class Tally {
 public:
  explicit Tally(const Definition& definition)
      : schedule_(definition),
        stride_(definition.shard.count),
        awaited_(definition.shard.index),
        seed_end_(end_of_seed(awaited_)),
        standings_{.solo = definition.seats == 1,
                   .scheduled = schedule_.matches_in(definition.shard),
                   .by_seat = std::vector<Results>(definition.seats)},
        outcomes_(standings_.solo ? 0 : std::ssize(definition.bots)),
        scores_(standings_.solo ? std::ssize(definition.bots) : 0) {
    for (int bot = 0; bot < std::ssize(definition.bots); ++bot)
      standings_.rows.push_back({.bot = bot, .by_seat = standings_.by_seat});
  }

  void add(const MatchRecord& record) {
    const std::uint64_t game = game_hash(record);
    games_.add(game);
    count(record);
    if (record.number == awaited_) rate(record, game);
  }

  Standings finish() && {
    Ratings ratings = standings_.solo ? scores_.ratings() : fit_bradley_terry(outcomes_);
    for (Standing& row : standings_.rows) {
      static_cast<Rating&>(row) = ratings.bots[row.bot];
      for (std::size_t seat = 0; seat < row.by_seat.size(); ++seat) {
        row.add(row.by_seat[seat]);
        standings_.by_seat[seat].add(row.by_seat[seat]);
      }
    }
    std::ranges::stable_sort(standings_.rows, {}, [](const Standing& row) {
      return std::tuple(row.group.value_or(bot_limit), -std::round(row.strength.value / resolution),
                        -row.points());
    });
    standings_.groups = ratings.groups;
    standings_.pairs = std::move(ratings.pairs);
    standings_.distinct_games = games_.count();
    standings_.distinct_games_exact = games_.exact();
    standings_.distinct_seeds = seeds_.count();
    return std::move(standings_);
  }

 private:
  [[nodiscard]] std::int64_t end_of_seed(std::int64_t match) const {
    return (match / schedule_.matches_per_seed() + 1) * schedule_.matches_per_seed();
  }

  void count(const MatchRecord& record) {
    ++standings_.matches;
    standings_.ticks += record.ticks;
    standings_.digest = add_to_digest(standings_.digest, record);
    std::vector<Standing>& rows = standings_.rows;
    const bool shared = std::ranges::count(record.placings, 1, &Placing::rank) > 1;
    for (int seat = 0; seat < record.bots.size(); ++seat) {
      const bool first = record.placings[seat].rank == 1;
      rows[record.bots[seat]].by_seat[seat].add({first && !shared, first && shared, !first});
    }
    for (const auto& [tick, seat, fault] : record.forfeits) {
      FaultTally& tally = rows[record.bots[seat]].faults[static_cast<int>(fault.kind)];
      if (tally.count++ == 0) tally = {1, record.number, fault.detail};
    }
    for (const SeatNotes& notes : record.notes)
      rows[record.bots[notes.seat]].missed_moves += notes.missed_moves;
  }

  void rate(const MatchRecord& record, std::uint64_t game) {
    if (standings_.solo) {
      scores_.add(record.bots[0], record.placings[0].score);
    } else {
      outcomes_.add(record.bots, record.placings);
    }
    seed_games_.add(game);
    awaited_ += stride_;
    if (awaited_ < seed_end_) return;
    standings_.solo ? scores_.close_seed() : outcomes_.close_seed();
    seeds_.add(std::exchange(seed_games_, {}).hash());
    ++standings_.rated_seeds;
    seed_end_ = end_of_seed(awaited_);
  }

  Schedule schedule_;
  int stride_;
  std::int64_t awaited_;  // the match that the ratings take next
  std::int64_t seed_end_;
  Standings standings_;
  Outcomes outcomes_;
  SoloScores scores_;
  Hasher seed_games_;
  DistinctCount games_;
  DistinctCount seeds_;
};

}  // namespace

std::int64_t Standing::fault_count() const {
  std::int64_t count = 0;
  for (const FaultTally& tally : faults) count += tally.count;
  return count;
}

bool Standings::told_apart(const Standing& row, const Standing& other) const {
  const Pairing& pair = pairing(row, other);
  if (!pair.lead || distinct_seeds < 2) return false;
  const auto [lead, margin] = *pair.lead;
  if (margin && std::abs(lead) > *margin + resolution) return true;
  // A sweep leaves the size of the lead open, but not its sign.
  const bool swept = (lead > 0 ? pair.wins : pair.losses) == pair.total();
  return swept && (row.approximate || !margin) &&
         std::min(pair.seeds, distinct_seeds) >= telling_sweep;
}

Standings compute_standings(RunReader& run) {
  Tally tally(run.definition());
  std::optional<TrialReferee> referee;
  if (!run.definition().sequential_test.empty()) referee.emplace(run.definition());
  run.rewind(Reading::results);
  while (const MatchRecord* record = run.next()) {
    tally.add(*record);
    if (referee && referee->judge(*record)) break;
  }
  Standings standings = std::move(tally).finish();
  if (referee) standings.verdict = referee->verdict();
  return standings;
}

}  // namespace agon
