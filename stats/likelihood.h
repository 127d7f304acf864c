#pragma once

#include <span>

// The log-likelihood ratios of the generalised sequential test, after Michel Van den Bergh's work
// for Fishtest. Each weighs the likeliest distribution that fits one bound against the other's.
namespace agon {

// The count given to a score that was never seen, to allow for rare results.
inline constexpr double unseen_count = 0.001;

struct ScoreCell {
  double score = 0;  // from 0 to 1
  double count = 0;  // above 0
};

struct ScoreMoments {
  double count = 0;
  double mean = 0;
  double variance = 0;
};

ScoreMoments moments_of(std::span<const ScoreCell> cells);

// For a mean score of `mean1` against `mean0`. There must be cells at 0 and at 1.
double llr_of_means(std::span<const ScoreCell> cells, double mean0, double mean1);

inline constexpr int pair_cells = 5;
inline constexpr double normalized_elo_limit = 100;

// For bounds in normalised Elo, on the scores 0, 1/4 ... 1 of pairs of games.
double llr_of_normalized_elo(std::span<const ScoreCell, pair_cells> cells, double elo0,
                             double elo1);

}  // namespace agon
