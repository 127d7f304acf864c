#include "stats/relative_scores.h"

#include <algorithm>
#include <cmath>

namespace agon {

std::vector<double> relative_scores(std::span<const std::optional<double>> scores,
                                    bool lower_is_better) {
  std::optional<double> best;
  for (const std::optional<double>& score : scores) {
    if (score && (!best || (*score < *best) == lower_is_better)) best = score;
  }
  std::vector<double> shares;
  for (const std::optional<double>& score : scores) {
    if (!score || score == best) {
      shares.push_back(score ? 1 : 0);
    } else {
      const auto [small, large] = std::minmax({std::abs(*score), std::abs(*best)});
      shares.push_back(*score * *best > 0 ? small / large : 0);
    }
  }
  return shares;
}

}  // namespace agon
