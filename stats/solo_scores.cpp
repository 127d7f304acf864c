#include "stats/solo_scores.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace agon {

void SoloScores::Sample::add(double value) {
  if (signs.total() == 0) first = value;
  signs.add({value > 0, value == 0, value < 0});
  sum += value - first;
  squares += (value - first) * (value - first);
}

std::optional<double> SoloScores::Sample::standard_error() const {
  if (squares == 0) return std::nullopt;
  const auto count = static_cast<double>(signs.total());
  return std::sqrt((squares - sum * sum / count) / (count - 1) / count);
}

void SoloScores::close_seed() {
  for (const auto& [bot, score] : open_) {
    scores_[bot].add(score);
    for (const auto& [other, other_score] : open_) {
      if (other < bot) differences_(bot, other).add(score - other_score);
    }
  }
  open_.clear();
}

Ratings SoloScores::ratings() const {
  std::map<std::int64_t, double> quantiles;
  const auto estimate = [&](const Sample& sample) -> Estimate {
    const std::optional<double> error = sample.standard_error();
    if (!error) return {sample.mean()};
    double& quantile = quantiles[sample.signs.total()];
    if (quantile == 0) quantile = student_975(sample.signs.total() - 1);
    return {sample.mean(), quantile * *error};
  };

  Ratings ratings{std::vector<Rating>(bots_), PairTable<Pairing>(bots_)};
  for (int bot = 0; bot < bots_; ++bot) {
    if (scores_[bot].signs.total() == 0) continue;
    ratings.bots[bot] = {estimate(scores_[bot]), scores_[bot].signs.total(), 0};
    ratings.groups = 1;
    for (int other = 0; other < bot; ++other) {
      const Sample& sample = differences_(bot, other);
      const std::int64_t seeds = sample.signs.total();
      if (seeds == 0) continue;
      const Estimate lead = estimate(sample);
      Pairing& forward = ratings.pairs(bot, other) = {sample.signs, seeds, lead};
      Pairing& backward = ratings.pairs(other, bot) = {sample.signs.reversed(), seeds,
                                                       Estimate{0 - lead.value, lead.margin}};
      if (const std::optional<double> error = sample.standard_error()) {
        forward.superiority = normal_probability_below(lead.value / *error);
        backward.superiority = 1 - *forward.superiority;
      }
    }
  }
  return ratings;
}

}  // namespace agon
