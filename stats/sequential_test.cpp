#include "stats/sequential_test.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace agon {

double TestPlan::lower_llr() const { return std::log(beta / (1 - alpha)); }
double TestPlan::upper_llr() const { return std::log((1 - beta) / alpha); }

SequentialTest::SequentialTest(const TestPlan& plan)
    : plan_(plan),
      mean0_(score_at(plan.bound0)),
      mean1_(score_at(plan.bound1)),
      lower_llr_(plan.lower_llr()),
      upper_llr_(plan.upper_llr()) {
  assert(0 < mean0_ && mean0_ <= mean1_ && mean1_ < 1);
  const int steps = plan.trial == Trial::duel ? pair_cells - 1 : 1;
  for (int step = 0; step <= steps; ++step)
    cells_.push_back({static_cast<double>(step) / steps, unseen_count});
}

void SequentialTest::add(double score, std::int64_t seeds) {
  assert(score >= 0 && score <= 1 && seeds >= 0);
  if (seeds == 0) return;
  auto cell = std::ranges::lower_bound(cells_, score, {}, &ScoreCell::score);
  if (cell->score != score) cell = cells_.insert(cell, {score, 0});
  cell->count = std::floor(cell->count) + seeds;
}

Verdict SequentialTest::verdict() const {
  const auto [count, mean, variance] = moments_of(cells_);
  const double error = std::sqrt(variance / count);
  const double span = lead_at(mean + normal_975 * error) - lead_at(mean - normal_975 * error);
  Verdict verdict{.plan = plan_,
                  .llr = llr(),
                  .lead = {lead_at(mean), span / 2},
                  .superiority = normal_probability_below((mean - 0.5) / error)};
  verdict.decision = decision_at(verdict.llr);
  int occupied = 0;
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const auto seeds = static_cast<std::int64_t>(cells_[index].count);
    verdict.seeds += seeds;
    if (seeds > 0) ++occupied;
    if (plan_.trial == Trial::duel) verdict.pentanomial[index] = seeds;
  }
  verdict.reliable = occupied > 1;
  if (plan_.trial == Trial::duel)
    verdict.normalized_elo = 2 * elo_per_logit * (mean - 0.5) / std::sqrt(2 * variance);
  return verdict;
}

double SequentialTest::llr() const {
  if (plan_.model != Model::normalized) return llr_of_means(cells_, mean0_, mean1_);
  return llr_of_normalized_elo(std::span(cells_).first<pair_cells>(), plan_.bound0, plan_.bound1);
}

Decision SequentialTest::decision_at(double llr) const {
  if (llr > upper_llr_) return Decision::h1;
  return llr < lower_llr_ ? Decision::h0 : Decision::undecided;
}

// In a field, a seed's score holds half the difference between two shares of the points.
double SequentialTest::score_at(double lead) const {
  if (plan_.model == Model::score) return 0.5 + lead / (2.0 * plan_.cap);
  return plan_.trial == Trial::field ? 0.25 + share_at_elo(lead) / 2 : share_at_elo(lead);
}

double SequentialTest::lead_at(double score) const {
  if (plan_.model == Model::score) return (score - 0.5) * 2 * plan_.cap;
  return elo_at_share(plan_.trial == Trial::field ? 2 * score - 0.5 : score);
}

}  // namespace agon
