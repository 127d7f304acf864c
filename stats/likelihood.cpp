#include "stats/likelihood.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "stats/estimate.h"

namespace agon {
namespace {

// The likeliest distribution under which offset(i) has a mean of 0 gives cell i its count divided
// by 1 + tilt * offset(i). This finds that tilt, by Newton's method within a shrinking bracket.
double find_tilt(std::span<const ScoreCell> cells, auto offset, double guess) {
  double least = 0;
  double most = 0;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    least = std::min(least, offset(i));
    most = std::max(most, offset(i));
  }
  const double low_pole = -1 / most;
  const double high_pole = -1 / least;
  double low = low_pole;
  double high = high_pole;
  for (double tilt = low < guess && guess < high ? guess : 0;;) {
    double mean = 0;
    double slope = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const double term = offset(i) / (1 + tilt * offset(i));
      mean += cells[i].count * term;
      slope += cells[i].count * term * term;
    }
    const double step = mean / slope;
    // Each step squares the error, so after one this short only rounding is left.
    if (std::abs(step) < 1e-8 * std::min(tilt - low_pole, high_pole - tilt)) return tilt + step;
    (mean > 0 ? low : high) = tilt;
    const double middle = (low + high) / 2;
    const bool can_shrink = low < middle && middle < high;
    if (!can_shrink) return tilt;
    tilt = low < tilt + step && tilt + step < high ? tilt + step : middle;
  }
}

using PairCells = std::array<ScoreCell, pair_cells>;

// The likeliest counts whose mean is a given number of their own deviations above a half.
PairCells fit_normalized_elo(std::span<const ScoreCell, pair_cells> cells, double elo) {
  constexpr int round_limit = 10;
  const double deviations = elo / (std::numbers::sqrt2 * elo_per_logit);
  const double total = moments_of(cells).count;
  PairCells fitted;
  for (int i = 0; i < pair_cells; ++i) fitted[i] = {cells[i].score, total / pair_cells};
  double tilt = 0;
  for (int round = 0; round < round_limit; ++round) {
    const auto [count, mean, variance] = moments_of(fitted);
    const double scale = deviations / (2 * std::sqrt(variance));
    std::array<double, pair_cells> offsets{};
    for (int i = 0; i < pair_cells; ++i) {
      const double score = cells[i].score;
      offsets[i] = score - 0.5 - scale * (variance + (score - mean) * (score - mean));
    }
    tilt = find_tilt(
        cells, [&](std::size_t i) { return offsets[i]; }, tilt);
    double moved = 0;
    for (int i = 0; i < pair_cells; ++i) {
      const double next = cells[i].count / (1 + tilt * offsets[i]);
      moved = std::max(moved, std::abs(next - fitted[i].count));
      fitted[i].count = next;
    }
    if (moved < 1e-9 * total) break;
  }
  return fitted;
}

}  // namespace

ScoreMoments moments_of(std::span<const ScoreCell> cells) {
  ScoreMoments moments;
  for (const auto& [score, count] : cells) {
    moments.count += count;
    moments.mean += count * score;
  }
  moments.mean /= moments.count;
  for (const auto& [score, count] : cells)
    moments.variance += count * (score - moments.mean) * (score - moments.mean);
  moments.variance /= moments.count;
  return moments;
}

double llr_of_means(std::span<const ScoreCell> cells, double mean0, double mean1) {
  const auto tilt_to = [&](double mean) {
    return find_tilt(
        cells, [&](std::size_t i) { return cells[i].score - mean; }, 0);
  };
  const double tilt0 = tilt_to(mean0);
  const double tilt1 = tilt_to(mean1);
  double llr = 0;
  for (const auto& [score, count] : cells)
    llr += count * std::log((1 + tilt0 * (score - mean0)) / (1 + tilt1 * (score - mean1)));
  return llr;
}

double llr_of_normalized_elo(std::span<const ScoreCell, pair_cells> cells, double elo0,
                             double elo1) {
  const PairCells fitted0 = fit_normalized_elo(cells, elo0);
  const PairCells fitted1 = fit_normalized_elo(cells, elo1);
  double llr = 0;
  for (int i = 0; i < pair_cells; ++i)
    llr += cells[i].count * std::log(fitted1[i].count / fitted0[i].count);
  return llr;
}

}  // namespace agon
