#include "tournament/trial.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cassert>
#include <cmath>
#include <numeric>

#include "replay/playback.h"
#include "runtime/error.h"
#include "runtime/json_number.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr int first_opponent = 2;

// The seeds for which a defect must last before it ends a test. Two bots that differ on one seed in
// a hundred play alike for 400 seeds less than 2% of the time.
constexpr std::int64_t same_play_seeds = 400;
constexpr std::int64_t same_result_seeds = 50;
constexpr std::int64_t failing_seeds = 20;
// After this many failing seeds in a row, the baseline may have broken down during the test.
constexpr std::int64_t suspect_seeds = 3;

TestPlan parse_plan(std::string_view text) {
  try {
    const Json json = parse_json(text);
    const auto named = [&]<class Enum>(const char* key, Enum kind) {
      return static_cast<Enum>(choose(key, json.at(key).get<std::string>(), names_of(kind)));
    };
    const TestPlan plan{named("trial", Trial{}),
                        named("model", Model{}),
                        json.at("bounds").at(0).get<double>(),
                        json.at("bounds").at(1).get<double>(),
                        json.at("alpha").get<double>(),
                        json.at("beta").get<double>(),
                        whole_number_at<std::int64_t>(json, "cap")};
    require_sound(plan);
    return plan;
  } catch (const std::exception&) {
    throw bad_input("the run's sequential test is damaged. Copy the file again.");
  }
}

// Whether the seat forfeited, or missed at least half of its moves.
bool failed_to_play(const Definition& definition, const MatchRecord& record, int seat) {
  if (record.forfeit_of(seat) != nullptr) return true;
  const auto notes = std::ranges::find(record.notes, seat, &SeatNotes::seat);
  if (notes == record.notes.end() || notes->missed_moves <= 0) return false;
  const std::int64_t twice_missed = std::int64_t{2} * notes->missed_moves;
  if (twice_missed >= record.ticks) return true;
  // A seat that went out early had fewer moves than the match had ticks.
  Replay replay;
  unpack_replay(definition, record, replay);
  Playback playback(replay);
  std::int64_t moves = 0;
  while (moves <= twice_missed && playback.step()) moves += playback.acted().contains(seat) ? 1 : 0;
  return moves <= twice_missed;
}

void fill_seats(std::vector<Entrant>& bots, int wanted) {
  const std::size_t first = bots.size() > first_opponent ? first_opponent : baseline_bot;
  const std::size_t originals = bots.size() - first;
  for (std::size_t copies = 0; std::ssize(bots) < wanted; ++copies) {
    Entrant copy = bots[first + copies % originals];
    if (!copy.name.empty()) copy.name += fmt::format("-{}", 2 + copies / originals);
    bots.push_back(std::move(copy));
  }
}

// Each is played in every rotation.
std::vector<std::vector<int>> tables_of(Trial trial, int bots, int seats) {
  if (trial == Trial::solo) return {{candidate_bot}, {baseline_bot}};
  std::vector<int> table(seats);
  std::vector<std::vector<int>> tables;
  if (trial != Trial::field) {
    std::iota(table.begin(), table.end(), 0);
    tables.push_back(table);
    // Rotation alone would keep one of the two just ahead of the other.
    std::swap(table[candidate_bot], table[baseline_bot]);
    if (trial == Trial::table) tables.push_back(table);
    return tables;
  }
  const int opponents = bots - first_opponent;
  for (int start = 0; start < (opponents < seats ? 1 : opponents); ++start) {
    for (int place = 1; place < seats; ++place)
      table[place] = first_opponent + (start + place - 1) % opponents;
    for (const int bot : {candidate_bot, baseline_bot}) {
      table[0] = bot;
      tables.push_back(table);
    }
  }
  return tables;
}

}  // namespace

void require_sound(const TestPlan& plan) {
  const auto [trial, model, bound0, bound1, alpha, beta, cap] = plan;
  const std::string_view option = model == Model::score ? "--gain" : "--elo";
  if (bound0 >= bound1) {
    throw bad_input("{0}1 is {1}, but must be above {0}0, which is {2}.", option, bound1, bound0);
  }
  const double widest = std::max(-bound0, bound1);
  if (model == Model::normalized && trial != Trial::duel) {
    throw bad_input("normalized bounds are only for two bots on two seats. Use --model logistic.");
  }
  if (model == Model::normalized && widest > normalized_elo_limit) {
    throw bad_input("normalized bounds must be from -{0} to {0}. For more, use --model logistic.",
                    normalized_elo_limit);
  }
  if (model == Model::score && widest >= cap) {
    throw bad_input("a gain of {} cannot be seen under a cap of {}. Raise --cap.", widest, cap);
  }
  const auto is_risk = [](double risk) {
    return risk >= TestPlan::least_risk && risk <= TestPlan::most_risk;
  };
  if (!is_risk(alpha) || !is_risk(beta) || cap < 1 ||
      (model != Model::score && widest > TestPlan::elo_limit))
    throw bad_input("the test's bounds or risks are out of range.");
}

Json plan_json(const TestPlan& plan) {
  return {{"trial", name_of(plan.trial)},
          {"model", name_of(plan.model)},
          {"bounds", {plan.bound0, plan.bound1}},
          {"alpha", plan.alpha},
          {"beta", plan.beta},
          {"cap", plan.cap}};
}

Trial trial_of(int seats, std::int64_t opponents) {
  if (seats == 1 && opponents > 0)
    throw bad_input("on one seat, each bot plays alone. Raise --seats to give it company.");
  if (opponents > 0) return Trial::field;
  if (seats == 1) return Trial::solo;
  return seats == 2 ? Trial::duel : Trial::copies;
}

Definition define_comparison(Choices choices, Trial trial, Games games) {
  const int seats = chosen_seats(choices, games);
  fill_seats(choices.bots, trial == Trial::field ? seats + 1 : seats);
  Definition definition = define(choices, games);
  definition.tables = tables_of(trial, static_cast<int>(definition.bots.size()), seats);
  return definition;
}

Definition define_trial(Choices choices, const TestPlan& plan, Games games) {
  Definition definition = define_comparison(std::move(choices), plan.trial, games);
  definition.sequential_test = json_text(plan_json(plan));
  return definition;
}

void require_tables_of(Trial trial, const Definition& definition) {
  const auto bots = static_cast<int>(definition.bots.size());
  if (bots < 2 || (trial == Trial::solo) != (definition.seats == 1) ||
      (trial == Trial::duel && definition.seats != 2) ||
      (trial == Trial::field && bots <= definition.seats) ||
      definition.tables != tables_of(trial, bots, definition.seats)) {
    throw bad_input("the run's tables do not fit its sequential test. Copy the file again.");
  }
}

void Comparisons::add(const MatchRecord& record, const Lineup& teams, Trial trial) {
  // The lowest bot is the candidate or, at a table without it, the baseline.
  const auto tested = static_cast<int>(std::ranges::min_element(record.bots) - record.bots.begin());
  const int sign = record.bots[tested] == candidate_bot ? 1 : -1;
  for (int seat = 0; seat < record.bots.size(); ++seat) {
    if (teams[seat] == teams[tested]) continue;
    if (trial == Trial::table && record.bots[seat] != baseline_bot) continue;
    const int result = std::clamp(record.placings[seat].rank - record.placings[tested].rank, -1, 1);
    ++count;
    net_wins += result;
    lead += sign * result;
  }
}

TrialRule::TrialRule(const Definition& definition)
    : TrialRule(definition, parse_plan(definition.sequential_test)) {}

TrialRule::TrialRule(const Definition& definition, const TestPlan& plan)
    : definition_(definition),
      test_(plan),
      matches_per_seed_(Schedule(definition).matches_per_seed()),
      teams_(teams_by_seat(definition)) {
  require_tables_of(plan.trial, definition);
}

TrialRule TrialRule::measuring(const Definition& definition, Trial trial, std::int64_t first_seed) {
  TrialRule rule(definition, {.trial = trial, .model = Model::logistic});
  rule.first_seed_ = first_seed;
  rule.decides_ = false;
  return rule;
}

std::optional<std::int64_t> TrialRule::add(const MatchRecord& record) {
  const std::int64_t index = record.number / matches_per_seed_ - first_seed_;
  if (stop_at_ || index < seeds_) return stop_at_;
  OpenSeed& seed = open_seeds_[index];
  ++seed.matches;
  weigh(record, seed);
  inspect(record, seed);
  while (!stop_at_ && open_seeds_[seeds_].matches == matches_per_seed_) {
    close(open_seeds_.extract(seeds_).mapped());
    if (decides_ && decision() != Decision::undecided) stop_at_ = seeds_ * matches_per_seed_;
  }
  return stop_at_;
}

void TrialRule::weigh(const MatchRecord& record, OpenSeed& seed) const {
  const Trial trial = test_.plan().trial;
  seed.comparisons.add(record, teams_, trial);
  if (trial == Trial::solo)
    seed.score_lead += (record.bots[0] == candidate_bot ? 1 : -1) * solo_merit(definition_, record);
}

void TrialRule::inspect(const MatchRecord& record, OpenSeed& seed) const {
  const Trial trial = test_.plan().trial;
  for (int seat = 0; seat < record.bots.size(); ++seat) {
    const int bot = record.bots[seat];
    if (bot == candidate_bot || (bot != baseline_bot && trial != Trial::copies)) continue;
    ++seed.baseline_games;
    seed.baseline_failures += failed_to_play(definition_, record, seat) ? 1 : 0;
  }

  // A bot's own seed goes with its seat. So if the two play alike, a single table gives one game in
  // all its rotations, and tables that come in twos give the same games. Their hashes then cancel.
  const std::uint64_t game = game_hash(record);
  const std::uint64_t seats = definition_.seats;
  const std::uint64_t place = record.number % matches_per_seed_;
  seed.games += mix(game + place);
  if (definition_.tables.size() == 1) {
    seed.difference += place == 0 ? game - seats * game : game;
  } else if (place / seats % 2 == 0) {
    seed.difference += mix(game + place);
  } else {
    seed.difference -= mix(game + place - seats);
  }
}

void TrialRule::close(const OpenSeed& seed) {
  const TestPlan& plan = test_.plan();
  const auto most = static_cast<double>(
      plan.trial == Trial::solo ? plan.cap : std::max(seed.comparisons.count, 1));
  // Without a cap, the better score wins the seed even by a fraction of a point.
  const bool by_sign = plan.model != Model::score && seed.score_lead != 0;
  const double lead =
      by_sign ? std::copysign(most, seed.score_lead) : seed.score_lead + seed.comparisons.lead;
  const bool is_new = seen_games_.insert(seed.games).second;
  if (is_new) test_.add(0.5 + std::clamp(lead, -most, most) / (2 * most));

  ++seeds_;
  repeating_seeds_ = is_new ? 0 : repeating_seeds_ + 1;
  play_differed_ |= seed.difference != 0;
  failing_seeds_ = seed.baseline_failures == seed.baseline_games ? failing_seeds_ + 1 : 0;
  comparisons_ += seed.comparisons.count;
  net_wins_ += seed.comparisons.net_wins;
  totals_.baseline_games += seed.baseline_games;
  totals_.baseline_failures += seed.baseline_failures;
}

std::optional<TrialRule::Finding> TrialRule::finding() const {
  if (4 * totals_.baseline_failures > 3 * totals_.baseline_games)
    return Finding{Defect::baseline_fails, seeds_ >= failing_seeds};
  if (failing_seeds_ >= suspect_seeds)
    return Finding{Defect::baseline_fails, failing_seeds_ >= failing_seeds};
  if (!play_differed_) return Finding{Defect::same_play, seeds_ >= same_play_seeds};
  if (seen_games_.size() < 2 || repeating_seeds_ >= suspect_seeds)
    return Finding{Defect::same_games, repeating_seeds_ + 1 >= same_result_seeds};
  if (test_.plan().trial == Trial::field && std::abs(net_wins_) == comparisons_)
    return Finding{Defect::one_sided_field, seeds_ >= same_result_seeds};
  return std::nullopt;
}

Decision TrialRule::decision() const {
  const std::optional<Finding> found = finding();
  if (!found) return test_.decision();
  return found->certain ? Decision::none : Decision::undecided;
}

Verdict TrialRule::verdict() const {
  Verdict verdict = test_.verdict();
  verdict.decision = decision();
  verdict.seeds = seeds_;
  // One seed cannot vary, and that is no defect.
  if (const std::optional<Finding> found = finding(); found && seeds_ > 1) {
    verdict.defect = found->defect;
    verdict.reliable = false;
  }
  return verdict;
}

}  // namespace agon
