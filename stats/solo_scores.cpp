#include "stats/solo_scores.h"

#include <algorithm>
#include <cmath>

namespace agon {

void SoloScores::Sample::add(double value) {
  if (count++ == 0) first = value;
  sum += value - first;
  squares += (value - first) * (value - first);
}

double SoloScores::Sample::variance() const {
  return squares == 0 ? 0 : (squares - sum * sum / count) / (count - 1) / count;
}

Estimate SoloScores::Sample::estimate(CriticalValues& critical) const {
  if (squares == 0) return {mean()};
  return {mean(), critical(count - 1) * std::sqrt(variance())};
}

void SoloScores::close_seed() {
  for (const auto& [bot, score, game] : open_) {
    scores_[bot].add(score);
    for (const auto& [other, other_score, other_game] : open_) {
      if (other >= bot) continue;
      const double lead = score - other_score;
      differences_(bot, other).add(lead);
      signs_(bot, other).add_seed({lead > 0, lead == 0, lead < 0}, game + other_game);
    }
  }
  open_.clear();
}

Pairing SoloScores::pairing(int bot, int other, CriticalValues& critical) const {
  if (bot < other) {
    Pairing pair = pairing(other, bot, critical);
    std::swap(pair.wins, pair.losses);
    if (pair.lead) pair.lead->value = 0 - pair.lead->value;
    if (pair.superiority) pair.superiority = 1 - *pair.superiority;
    if (pair.overall_t) pair.overall_t = -*pair.overall_t;
    return pair;
  }
  const Sample& sample = differences_(bot, other);
  if (sample.count == 0) return {};
  Pairing pair{signs_(bot, other), sample.estimate(critical)};
  const double lead = sample.mean();
  if (sample.variance() > 0)
    pair.superiority = normal_probability_below(lead / std::sqrt(sample.variance()));
  if (sample.count == 1) return pair;
  // Scores that take few values can agree by chance, so the spread counts one more, level seed.
  pair.lead_error = std::sqrt(sample.variance() + lead * lead / (sample.count - 1) / sample.count);
  pair.overall_t = lead == 0 ? 0 : lead / *pair.lead_error;
  return pair;
}

Ratings SoloScores::ratings() const {
  CriticalValues critical(usual_risk);
  Ratings ratings{true, std::vector<Rating>(bots_), PairTable<Pairing>(bots_)};
  for (int bot = 0; bot < bots_; ++bot) {
    if (scores_[bot].count == 0) continue;
    ratings.bots[bot] = {scores_[bot].estimate(critical), scores_[bot].count, 0};
    ratings.groups = 1;
    for (int other = 0; other < bots_; ++other)
      ratings.pairs(bot, other) = pairing(bot, other, critical);
  }
  return ratings;
}

}  // namespace agon
