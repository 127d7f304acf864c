#include "tournament/standings.h"

#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "runtime/text.h"
#include "sim/core/hash.h"
#include "stats/bradley_terry.h"
#include "stats/distinct_count.h"
#include "stats/relative_scores.h"
#include "stats/solo_scores.h"
#include "tournament/referees/account.h"
#include "tournament/trial.h"

namespace agon {
namespace {

// Strengths that differ by less are equal but for rounding.
constexpr double resolution = 1e-6;

// A test chose when to stop, so nothing but its own decision is evidence.
void adopt_decision(const Verdict& verdict, PairTable<Pairing>& pairs) {
  pairs(candidate_bot, baseline_bot).stronger =
      verdict.decision == Decision::h1 && verdict.plan.bound0 >= 0;
  pairs(baseline_bot, candidate_bot).stronger =
      verdict.decision == Decision::h0 && verdict.plan.bound1 <= 0;
}

// Picks the matches whose data meets some conditions. Any one seat's data may meet each.
//
// A bot that fails early reports nothing, and leaving its match out would hide the failure. So a
// match with a fault takes any value that it lacks from another match on its seed.
class Filter {
 public:
  Filter(RunReader& run, std::span<const referees::Condition> conditions)
      : conditions_(conditions) {
    if (conditions.empty()) return;
    run.for_each(Reading::results, [&](const MatchRecord& record) {
      const referees::Data data = referees::parse_account(record.account, record.bots.size()).data;
      for (const referees::Condition& condition : conditions) {
        if (const auto value = data.find(condition.key()); value != data.end())
          of_seeds_[record.seed].insert(*value);
      }
    });
  }

  bool admits(const MatchRecord& record) {
    if (conditions_.empty()) return true;
    referees::Account account = referees::parse_account(record.account, record.bots.size());
    if (const auto lent = of_seeds_.find(record.seed);
        lent != of_seeds_.end() && !record.forfeits.empty())
      account.data.insert(lent->second.begin(), lent->second.end());
    std::vector<referees::Data> all{std::move(account.data)};
    for (referees::Account::Seat& seat : account.seats) all.push_back(std::move(seat.data));
    for (const referees::Data& data : all) {
      for (const auto& [key, value] : data) keys_.insert(key);
    }
    return std::ranges::all_of(conditions_, [&](const referees::Condition& condition) {
      return std::ranges::any_of(all, [&](const auto& data) { return condition.holds_for(data); });
    });
  }

  void require_known_keys() const {
    for (const referees::Condition& condition : conditions_) {
      if (keys_.contains(condition.key())) continue;
      throw bad_input("no match has a value called '{}'. {}", excerpt(condition.key()),
                      keys_.empty()
                          ? "Only a referee's game has data, such as [TDATA] lines."
                          : excerpt(fmt::format("There are: {}.", fmt::join(keys_, ", ")), 400));
    }
  }

 private:
  std::span<const referees::Condition> conditions_;
  std::map<Seed, referees::Data> of_seeds_;
  std::set<std::string> keys_;
};

// Turns a run's matches, taken seed by seed, into its standings. Each match is counted,
// but only an unbroken series of whole seeds is rated.
class Tally {
 public:
  explicit Tally(const Definition& definition)
      : definition_(definition),
        schedule_(definition),
        teams_(teams_by_seat(definition)),
        stride_(definition.shard.count),
        awaited_(definition.shard.index),
        seed_(schedule_.seed_index(awaited_)),
        dropped_ahead_(schedule_.dropped()),
        standings_{.solo = definition.seats == 1,
                   .relative = definition.has_relative_scores(),
                   .scheduled = schedule_.matches_in(definition.shard) - schedule_.dropped(),
                   .by_seat = std::vector<Results>(definition.seats)},
        outcomes_(standings_.solo ? 0 : std::ssize(definition.bots)),
        scores_(standings_.solo ? std::ssize(definition.bots) : 0),
        own_scores_(standings_.relative ? std::ssize(definition.bots) : 0) {
    for (int bot = 0; bot < std::ssize(definition.bots); ++bot)
      standings_.rows.push_back({.bot = bot, .by_seat = standings_.by_seat});
    for (const int team : teams_) standings_.teams |= std::ranges::count(teams_, team) > 1;
  }

  void add(const MatchRecord& record) {
    const std::uint64_t game = game_hash(record);
    games_.add(game);
    count(record);
    if (!record.account.empty()) count_account(record);
    pass_dropped_before(record.number);
    if (record.number != awaited_) return;
    rate(record, game);
    await_next();
  }

  // For a match that a filter leaves out.
  void skip(const MatchRecord& record) {
    --standings_.scheduled;
    pass_dropped_before(record.number);
    if (record.number == awaited_) await_next();
  }

  Standings finish(const std::optional<Verdict>& verdict) && {
    pass_dropped_before(schedule_.matches());
    Ratings ratings = standings_.solo ? scores_.ratings() : fit_bradley_terry(outcomes_);
    standings_.verdict = verdict;
    standings_.distinct_seeds = seeds_.count();
    // A shard gives no claims, since a bot may have had the better seat all through it.
    if (verdict) {
      adopt_decision(*verdict, ratings.pairs);
    } else if (stride_ == 1 && standings_.distinct_seeds >= fewest_telling_seeds &&
               definition_.sequential_test.empty()) {
      judge_pairs(ratings);
    }
    const Ratings own = own_scores_.ratings();
    for (Standing& row : standings_.rows) {
      if (standings_.relative && own.bots[row.bot].seeds > 0)
        row.mean_score = own.bots[row.bot].strength;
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
    return std::move(standings_);
  }

 private:
  // A seed is whole without the matches that a retired bot left unplayed.
  void pass_dropped_before(std::int64_t number) {
    for (; dropped_ahead_ > 0 && awaited_ != number && schedule_.seats_retired_bot(awaited_);
         --dropped_ahead_) {
      await_next();
    }
  }

  [[nodiscard]] bool is_drawn(const MatchRecord& record) const {
    std::optional<int> winners;
    for (int seat = 0; seat < record.bots.size(); ++seat) {
      if (record.placings[seat].rank != 1) continue;
      if (winners && winners != teams_[seat]) return true;
      winners = teams_[seat];
    }
    return false;
  }

  void count(const MatchRecord& record) {
    ++standings_.matches;
    standings_.ticks += record.ticks;
    standings_.digest = add_to_digest(standings_.digest, record);
    std::vector<Standing>& rows = standings_.rows;
    const bool shared = is_drawn(record);
    standings_.drawn += shared ? 1 : 0;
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

  void count_account(const MatchRecord& record) {
    const referees::Account account = referees::parse_account(record.account, record.bots.size());
    standings_.seed_ignored |= account.seed_ignored;
    if (account.repeatable)
      standings_.repeatable = *account.repeatable && standings_.repeatable.value_or(true);
    for (int seat = 0; seat < record.bots.size(); ++seat)
      standings_.rows[record.bots[seat]].excused += account.seats[seat].excused ? 1 : 0;
  }

  void rate(const MatchRecord& record, std::uint64_t game) {
    // A bot that always forfeits at once repeats its games too, but there is no doubt that it
    // loses.
    const std::uint64_t evidence = record.forfeits.empty() ? game : mix(record.number);
    if (standings_.relative) {
      open_bots_.emplace_back(record.bots[0], evidence);
      open_scores_.push_back(record.forfeits.empty() ? std::optional(exact_score(record, 0))
                                                     : std::nullopt);
    } else if (standings_.solo) {
      scores_.add(record.bots[0], record.placings[0].score, evidence);
    }
    for (int seat = 1; seat < record.bots.size(); ++seat) {
      for (int other = 0; other < seat; ++other) {
        if (teams_[seat] == teams_[other] || record.bots[seat] == record.bots[other]) continue;
        outcomes_.add(record.bots[seat], record.bots[other],
                      record.placings[other].rank - record.placings[seat].rank, evidence);
      }
    }
    seed_games_.add(game);
    seed_is_open_ = true;
  }

  void await_next() {
    if (awaited_ + stride_ < stretch_end_) {
      awaited_ += stride_;
      return;
    }
    awaited_ = stride_ > 1 ? awaited_ + stride_ : schedule_.next_by_seed(awaited_);
    stretch_end_ = schedule_.end_of_stretch(awaited_);
    const std::int64_t seed = schedule_.seed_index(awaited_);
    if (std::exchange(seed_, seed) == seed) return;
    if (!std::exchange(seed_is_open_, false)) return;
    if (standings_.relative) add_relative_scores();
    standings_.solo ? scores_.close_seed() : outcomes_.close_seed();
    seeds_.add(std::exchange(seed_games_, {}).hash());
    ++standings_.rated_seeds;
  }

  void add_relative_scores() {
    const std::vector<double> shares = relative_scores(open_scores_, definition_.lower_is_better());
    for (std::size_t index = 0; index < shares.size(); ++index) {
      const auto [bot, evidence] = open_bots_[index];
      scores_.add(bot, 100 * shares[index], evidence);
      if (open_scores_[index]) own_scores_.add(bot, *open_scores_[index], evidence);
    }
    own_scores_.close_seed();
    open_bots_.clear();
    open_scores_.clear();
  }

  const Definition& definition_;
  Schedule schedule_;
  Lineup teams_;
  int stride_;
  std::int64_t awaited_;  // the match that the ratings take next
  std::int64_t seed_;     // the index of its seed
  std::int64_t stretch_end_ = 0;
  std::int64_t dropped_ahead_;
  Standings standings_;
  Outcomes outcomes_;
  SoloScores scores_;
  // With relative scores, a seed's matches wait here until its best is known.
  std::vector<std::pair<int, std::uint64_t>> open_bots_;
  std::vector<std::optional<double>> open_scores_;
  SoloScores own_scores_;
  bool seed_is_open_ = false;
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
  return pairing(row, other).stronger || pairing(other, row).stronger;
}

Standings compute_standings(RunReader& run, std::span<const referees::Condition> conditions) {
  Filter filter(run, conditions);
  Tally tally(run.definition());
  std::optional<TrialRule> rule;
  if (!run.definition().sequential_test.empty()) rule.emplace(run.definition());
  run.for_each_by_seed([&](const MatchRecord& record) {
    filter.admits(record) ? tally.add(record) : tally.skip(record);
    return !rule || !rule->add(record);
  });
  filter.require_known_keys();
  const bool judged = rule && conditions.empty();
  Standings standings =
      std::move(tally).finish(judged ? std::optional(rule->verdict()) : std::nullopt);
  standings.filtered = !conditions.empty();
  // A test that is decided has no matches to come.
  if (rule && !judged && rule->verdict().decision != Decision::undecided)
    standings.scheduled = standings.matches;
  return standings;
}

}  // namespace agon
