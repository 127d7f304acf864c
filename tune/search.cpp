#include "tune/search.h"

#include <cmath>

#include "stats/relative_scores.h"
#include "tune/define.h"

namespace agon {
namespace {

// An interval from fewer seeds than this cannot be trusted.
constexpr std::int64_t least_confirming_seeds = 10;

}  // namespace

int Confirmation::sign() const {
  const Estimate gain = score_gain.value_or(verdict.lead);
  if (verdict.defect || verdict.seeds < least_confirming_seeds ||
      std::abs(gain.value) <= *gain.margin)
    return 0;
  return gain.value > 0 ? 1 : -1;
}

Search::Search(const Definition& definition)
    : definition_(definition),
      tuning_(*definition.tuning),
      probes_(tuning_, definition.seed),
      matches_per_seed_(Schedule(definition).matches_per_seed()),
      teams_(teams_by_seat(definition)),
      tuner_(tuning_.ranges()) {
  require_tables_of(tuning_.trial, definition);
}

std::optional<std::int64_t> Search::add(const MatchRecord& record) {
  const std::int64_t index = record.number / matches_per_seed_;
  const ProbeSchedule::Place place = probes_.place_of(index);
  if (!is_confirmation(*place.round)) {
    note_failures(record, place.first_seed);
  } else if (index >= confirmation_begins()) {
    confirm(record);
  }
  OpenSeed& seed = open_seeds_[index];
  ++seed.matches;
  if (tuning_.trial != Trial::solo) {
    seed.comparisons.add(record, teams_, tuning_.trial);
  } else if (record.forfeits.empty()) {
    seed.scores[record.bots[0]] = exact_score(record, 0);
  }
  while (open_seeds_[seeds_].matches == matches_per_seed_)
    close(open_seeds_.extract(seeds_).mapped());
  return std::nullopt;
}

// The confirmations after the last round of search are all of the same values.
std::int64_t Search::confirmation_begins() const {
  std::int64_t first = tuning_.seeds();
  for (auto round = tuning_.rounds.rbegin(); is_confirmation(*round); ++round)
    first -= round->seeds;
  return first;
}

void Search::confirm(const MatchRecord& record) {
  if (const std::int64_t first = confirmation_begins(); !check_ || check_->first_seed != first)
    check_.emplace(Check{first, TrialRule::measuring(definition_, tuning_.trial, first)});
  check_->rule.add(record);
  check_->failures += std::ranges::count_if(record.forfeits, [&](const Forfeit& forfeit) {
    return record.bots[forfeit.seat] == candidate_bot;
  });
}

void Search::note_failures(const MatchRecord& record, std::int64_t first_seed) {
  for (const int side : {0, 1}) {
    const auto forfeit = std::ranges::find_if(record.forfeits, [&](const Forfeit& each) {
      return tuning_.side_of(record.bots[each.seat]) == side;
    });
    if (forfeit == record.forfeits.end()) continue;
    FailedValues& failed = failures_[{first_seed, side}];
    if (failed.matches++ == 0 || record.number < failed.match)
      failed = {record.number, forfeit->fault, failed.matches};
  }
}

void Search::close(const OpenSeed& seed) {
  const ProbeSchedule::Place place = probes_.place_of(seeds_++);
  const double lead = lead_of(seed);
  if (is_confirmation(*place.round)) {
    if (!check_ || place.first_seed < check_->first_seed) return;
    check_->gains += lead;
    check_->squared_gains += lead * lead;
    return;
  }
  probe_lead_ += lead;
  if (seeds_ < place.first_seed + place.seeds) return;
  if (place.opens_round) tuner_.begin_round(*place.round);
  const auto has_failed = [&](int side) {
    const auto found = failures_.find({place.first_seed, side});
    // Unless the two sides meet, each has half of the matches.
    const bool meet = tuning_.trial == Trial::duel || tuning_.trial == Trial::copies;
    return found != failures_.end() &&
           (meet ? 2 : 4) * found->second.matches >= place.seeds * matches_per_seed_;
  };
  tuner_.add({probes_.probe_at(place),
              place.seeds,
              std::exchange(probe_lead_, 0),
              {has_failed(0), has_failed(1)}});
}

// Solo scores count as they do in standings, except that a failure keeps none of its points.
double Search::lead_of(const OpenSeed& seed) const {
  if (tuning_.trial != Trial::solo)
    return static_cast<double>(seed.comparisons.lead) / std::max(seed.comparisons.count, 1);
  if (definition_.has_relative_scores()) {
    const std::vector<double> shares = relative_scores(seed.scores, definition_.lower_is_better());
    return 100 * (shares[0] - shares[1]);
  }
  const auto& [first, second] = seed.scores;
  const double failure = std::min({first.value_or(0), second.value_or(0), 1.0}) - 1;
  return first.value_or(failure) - second.value_or(failure);
}

std::int64_t Search::planned_seeds() const {
  const std::int64_t to_search = tuning_.budget - tuning_.searched_seeds();
  if (to_search > 0) return tuning_.seeds() + to_search + seeds_to_confirm(tuning_);
  return std::max(tuning_.seeds(), confirmation_begins() + seeds_to_confirm(tuning_));
}

std::optional<Round> Search::next_round() const {
  assert(seeds_ == tuning_.seeds());
  if (tuner_.seeds() < tuning_.budget) return tuner_.next_round(tuning_.budget - tuner_.seeds());
  const Round& last = tuning_.rounds.back();
  const std::int64_t seeds = planned_seeds() - seeds_;
  // Even without seeds, a confirmation records the answer.
  if (seeds == 0 && is_confirmation(last)) return std::nullopt;
  return Round{.seeds = seeds, .centre = is_confirmation(last) ? last.centre : tuner_.best()};
}

std::optional<Confirmation> Search::confirmation() const {
  if (!check_ || check_->first_seed != confirmation_begins() || seeds_ <= check_->first_seed)
    return std::nullopt;
  Confirmation confirmation{.verdict = check_->rule.verdict(), .failures = check_->failures};
  if (tuning_.trial == Trial::solo) {
    const std::int64_t seeds = seeds_ - check_->first_seed;
    const std::int64_t freedom = std::max<std::int64_t>(seeds - 1, 1);
    const double mean = check_->gains / seeds;
    const double variance = std::max(check_->squared_gains - mean * check_->gains, 0.0) / freedom;
    confirmation.score_gain = {mean,
                               CriticalValues(usual_risk)(freedom) * std::sqrt(variance / seeds)};
  }
  return confirmation;
}

void play_tuning(Run& run, std::optional<int> jobs,
                 const std::function<void(RunProgress)>& on_progress) {
  const Definition& definition = run.definition();
  Search search(definition);
  const std::int64_t total = search.planned_seeds() * Schedule(definition).matches_per_seed();
  const auto add_round = [&] {
    const std::optional<Round> round = search.next_round();
    if (!round) return;
    Tuning tuning = *definition.tuning;
    tuning.rounds.push_back(*round);
    run.retune(tuning);
  };
  run.play({.jobs = jobs,
            .stopping_rule = &search,
            .on_progress =
                [&](RunProgress progress) {
                  on_progress({progress.stored, total});
                },
            .on_all_stored = add_round});
}

}  // namespace agon
