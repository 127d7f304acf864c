#pragma once

#include <optional>
#include <span>
#include <vector>

namespace agon {

// What each score on one seed is worth beside the best of them, from 0 to 1. For positive scores
// that is score / best, or best / score if lower is better. A failure has no score, and is worth 0.
std::vector<double> relative_scores(std::span<const std::optional<double>> scores,
                                    bool lower_is_better);

}  // namespace agon
