#include "tune/method/curve.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

// The constants of this folder were chosen by simulation, on the surfaces in bench/tuning/.
namespace agon::tuning {
namespace {

// Where the stretches meet, and their middles.
constexpr double inner_knot = 0.45;
constexpr double outer_knot = 1.1;
constexpr std::array middles{-0.22, -0.75, -1.6, 0.22, 0.75, 1.6};

// The levels. A miss is a share of the range, and a roughness is a share of the bend.
constexpr double least_bend = 0.01;
constexpr double bend_ratio = 3;
constexpr std::array<double, Odds::misses> miss_sizes{0.07, 0.17, 0.4};
constexpr std::array<double, Odds::roughnesses> roughness_sizes{0.2, 1.3};

// How the bends of the stretches vary together: all by what lies between two levels, and neighbours
// by the roughness. The slope's row is left for the caller.
CurveGram covariance_of_bends(double roughness, double reach) {
  constexpr double between_levels = 0.1;
  constexpr double rough_distance = 0.25;
  CurveGram covariance = CurveGram::Identity();
  for (int a = 1; a < curve_terms; ++a) {
    for (int b = 1; b < curve_terms; ++b) {
      const double apart = reach * std::abs(middles[a - 1] - middles[b - 1]);
      covariance(a, b) = between_levels + roughness * roughness * std::exp(-apart / rough_distance);
    }
  }
  return covariance;
}

}  // namespace

CurveTerms terms_at(const Eigen::ArrayXd& distances) {
  CurveTerms terms(distances.size(), curve_terms);
  terms.col(0) = distances;
  for (const int side : {-1, 1}) {
    const auto beyond = [&](double knot) { return (side * distances - knot).max(0).square(); };
    const int first = side < 0 ? 1 : 4;
    terms.col(first) = beyond(inner_knot) - beyond(0);
    terms.col(first + 1) = beyond(outer_knot) - beyond(inner_knot);
    terms.col(first + 2) = -beyond(outer_knot);
  }
  return terms;
}

const Odds& Odds::usual() {
  static const Odds odds = [] {
    constexpr double likeliest_bend = 4.6;
    constexpr double spread = 1.6;
    constexpr double of_doing_nothing = 0.25;
    Odds made;
    for (int level = 0; level < bends; ++level)
      made.bend[level] = std::exp(-std::pow((level - likeliest_bend) / spread, 2) / 2);
    made.bend[0] += of_doing_nothing;
    made.bend /= made.bend.sum();
    made.miss << 0.25, 0.5, 0.25;
    made.roughness << 1 - 0.3, 0.3;
    return made;
  }();
  return odds;
}

void Odds::add(const Odds& other, double weight) {
  bend += weight * other.bend;
  miss += weight * other.miss;
  roughness += weight * other.roughness;
}

CurveFitter::CurveFitter(const CurveGram& gram, double reach, double start)
    : gram_(gram), reach_(reach), parabola_(Curve::Ones()) {
  // The start says less about the slope as the centre leaves it behind.
  constexpr double doubt_by_distance = 0.3;
  parabola_[0] = 2 * start / reach;
  for (int roughness = 0; roughness < Odds::roughnesses; ++roughness) {
    CurveGram root = covariance_of_bends(roughness_sizes[roughness], reach).llt().matrixL();
    for (int miss = 0; miss < Odds::misses; ++miss) {
      root(0, 0) = 2 * std::hypot(miss_sizes[miss], doubt_by_distance * start) / reach;
      const Eigen::SelfAdjointEigenSolver<CurveGram> axes(root.transpose() * gram * root);
      shapes_[miss][roughness] = {root * axes.eigenvectors(), axes.eigenvalues().cwiseMax(0)};
    }
  }
}

CurveFit CurveFitter::fit(const Curve& moments, const Odds& prior) const {
  struct Guess {
    int bend, miss, roughness;
    double size;
    double log_likelihood;
    Curve curve;
  };
  std::array<Guess, std::size_t{Odds::bends} * Odds::misses * Odds::roughnesses> guesses;
  Guess* guess = guesses.data();
  const Curve pull = gram_ * parabola_;
  for (int miss = 0; miss < Odds::misses; ++miss) {
    for (int roughness = 0; roughness < Odds::roughnesses; ++roughness) {
      const auto& [directions, information] = shapes_[miss][roughness];
      const Curve seen = directions.transpose() * moments;
      const Curve expected = directions.transpose() * pull;
      double size = least_bend * reach_ * reach_;
      for (int bend = 0; bend < Odds::bends; ++bend, size *= bend_ratio) {
        const Curve surprise = size * (seen - size * expected);
        const Curve precision = 1 + size * size * information.array();
        const Curve stray = surprise.cwiseQuotient(precision);
        const double log_likelihood = size * parabola_.dot(moments - size / 2 * pull) +
                                      (surprise.dot(stray) - std::log(precision.prod())) / 2;
        const Curve curve = size * (parabola_ + directions * stray);
        *guess++ = {bend, miss, roughness, size, log_likelihood, curve};
      }
    }
  }

  const double most = std::ranges::max(guesses, {}, &Guess::log_likelihood).log_likelihood;
  const auto weight_of = [&](const Guess& each) {
    return prior.bend[each.bend] * prior.miss[each.miss] * prior.roughness[each.roughness] *
           std::exp(each.log_likelihood - most);
  };
  CurveFit fit;
  Odds weights;
  for (const Guess& each : guesses) {
    const double weight = weight_of(each);
    fit.curve += weight * each.curve;
    fit.bend += weight * each.size;
    weights.bend[each.bend] += weight;
    weights.miss[each.miss] += weight;
    weights.roughness[each.roughness] += weight;
  }
  const double total = weights.miss.sum();
  fit.curve /= total;
  fit.bend /= total * reach_ * reach_;
  fit.odds = {};
  fit.odds.add(weights, 1 / total);
  fit.evidence =
      most + std::log(total / (prior.bend.sum() * prior.miss.sum() * prior.roughness.sum()));
  return fit;
}

}  // namespace agon::tuning
