#include "tournament/trial.h"

#include <fmt/format.h>

#include <numeric>

#include "runtime/error.h"

namespace agon {
namespace {

constexpr int first_opponent = 2;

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

Definition define_trial(Choices choices, const TestPlan& plan, Games games) {
  const int seats = choices.seats.value_or(find_game(games, choices.game).default_seats);
  fill_seats(choices.bots, plan.trial == Trial::field ? seats + 1 : seats);
  Definition definition = define(choices, games);
  definition.tables = tables_of(plan.trial, static_cast<int>(definition.bots.size()), seats);
  definition.sequential_test = plan_text(plan);
  return definition;
}

TrialReferee::TrialReferee(const Definition& definition)
    : test_(parse_plan(definition.sequential_test)),
      matches_per_seed_(Schedule(definition).matches_per_seed()) {
  const auto bots = static_cast<int>(definition.bots.size());
  const Trial trial = test_.plan().trial;
  if (bots < 2 || (trial == Trial::solo) != (definition.seats == 1) ||
      (trial == Trial::duel && definition.seats != 2) ||
      (trial == Trial::field && bots <= definition.seats) ||
      definition.tables != tables_of(trial, bots, definition.seats)) {
    throw bad_input("the run's tables do not fit its sequential test. Copy the file again.");
  }
}

std::optional<std::int64_t> TrialReferee::judge(const MatchRecord& record) {
  const std::int64_t seed = record.number / matches_per_seed_;
  if (decided_at_ || seed < closed_seeds_) return decided_at_;
  weigh(record, open_seeds_[seed]);
  while (!decided_at_ && open_seeds_[closed_seeds_].matches == matches_per_seed_) {
    test_.add(score_of(open_seeds_[closed_seeds_]));
    open_seeds_.erase(closed_seeds_++);
    if (test_.decision() != Decision::undecided) decided_at_ = closed_seeds_ * matches_per_seed_;
  }
  return decided_at_;
}

void TrialReferee::weigh(const MatchRecord& record, OpenSeed& seed) const {
  ++seed.matches;
  const Trial trial = test_.plan().trial;
  // The lowest bot is the candidate or, at a table without it, the baseline.
  const auto tested = static_cast<int>(std::ranges::min_element(record.bots) - record.bots.begin());
  const double sign = record.bots[tested] == candidate_bot ? 1 : -1;
  if (trial == Trial::solo) seed.lead += sign * record.placings[tested].score;
  for (int seat = 0; seat < record.bots.size(); ++seat) {
    if (seat == tested || (trial == Trial::table && record.bots[seat] != baseline_bot)) continue;
    ++seed.comparisons;
    seed.lead +=
        sign * std::clamp(record.placings[seat].rank - record.placings[tested].rank, -1, 1);
  }
}

double TrialReferee::score_of(const OpenSeed& seed) const {
  const TestPlan& plan = test_.plan();
  const auto most = static_cast<double>(
      plan.trial == Trial::solo ? plan.cap : std::max<std::int64_t>(seed.comparisons, 1));
  return 0.5 + std::clamp(seed.lead, -most, most) / (2 * most);
}

}  // namespace agon
