#include "tune/method/curve.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace agon::tuning {
namespace {

// What a parameter loses a whole range away from its best value, at each level.
double bend_at(int level) { return 0.01 * std::pow(3, level); }

}  // namespace

Eigen::Matrix<double, Eigen::Dynamic, curve_terms> terms_at(const Eigen::ArrayXd& distances) {
  const double inner = 0.45, outer = 1.1;
  Eigen::Matrix<double, Eigen::Dynamic, curve_terms> terms(distances.size(), curve_terms);
  terms.col(0) = distances;
  for (const int side : {-1, 1}) {
    const auto beyond = [&](double knot) { return (side * distances - knot).max(0).square(); };
    const int first = side < 0 ? 1 : 4;
    terms.col(first) = beyond(inner) - beyond(0);
    terms.col(first + 1) = beyond(outer) - beyond(inner);
    terms.col(first + 2) = -beyond(outer);
  }
  return terms;
}

Odds Odds::usual() {
  Odds odds;
  for (int level = 0; level < bend_levels; ++level)
    odds.bend[level] = std::exp(-std::pow((level - 4) / 2, 2) / 2);
  odds.bend[0] += 0.5;
  odds.bend /= odds.bend.sum();
  odds.miss << 0.25, 1 - 0.25 - 0.25, 0.25;
  odds.roughness << 1 - 0.4, 0.4;
  return odds;
}

void Odds::add(const Odds& other, double weight) {
  bend += weight * other.bend;
  miss += weight * other.miss;
  roughness += weight * other.roughness;
}

CurveFitter::CurveFitter(const CurveGram& gram, double reach, double start)
    : gram_(gram), reach_(reach), parabola_(Curve::Ones()) {
  parabola_[0] = 2 * start / reach;
  const std::array misses{0.06, 0.17, 0.5};
  const std::array roughnesses{0.2, 1.5};
  const std::array middles{-0.22, -0.75, -1.6, 0.22, 0.75, 1.6};
  for (int roughness = 0; roughness < roughness_levels; ++roughness) {
    CurveGram spread = CurveGram::Identity();
    for (int a = 1; a < curve_terms; ++a) {
      for (int b = 1; b < curve_terms; ++b) {
        const double apart = reach * std::abs(middles[a - 1] - middles[b - 1]);
        spread(a, b) = 0.1 + std::pow(roughnesses[roughness], 2) * std::exp(-apart / 0.2);
      }
    }
    CurveGram root = spread.llt().matrixL();
    for (int miss = 0; miss < miss_levels; ++miss) {
      root(0, 0) = 2 * std::hypot(misses[miss], 0.5 * start) / reach;
      const Eigen::SelfAdjointEigenSolver<CurveGram> axes(root.transpose() * gram * root);
      shapes_[miss][roughness] = {root * axes.eigenvectors(), axes.eigenvalues().cwiseMax(0)};
    }
  }
}

CurveFit CurveFitter::fit(const Curve& moments, double noise, const Odds& prior) const {
  struct Guess {
    int bend, miss, roughness;
    double log_likelihood;
    Curve curve;
  };
  std::array<Guess, bend_levels * miss_levels * roughness_levels> guesses;
  auto guess = guesses.begin();
  const Curve pull = gram_ * parabola_;
  for (int miss = 0; miss < miss_levels; ++miss) {
    for (int roughness = 0; roughness < roughness_levels; ++roughness) {
      const auto& [directions, information] = shapes_[miss][roughness];
      const Curve seen = directions.transpose() * moments / noise;
      const Curve expected = directions.transpose() * pull;
      for (int bend = 0; bend < bend_levels; ++bend) {
        const double size = bend_at(bend) * reach_ * reach_;
        const Curve surprise = size * (seen - size * expected);
        const Curve precision = 1 + size * size * information.array();
        const Curve stray = surprise.cwiseQuotient(precision);
        const double of_parabola = size * parabola_.dot(moments / noise - size / 2 * pull);
        *guess++ = {bend, miss, roughness,
                    of_parabola + (surprise.dot(stray) - std::log(precision.prod())) / 2,
                    size * (parabola_ + directions * stray)};
      }
    }
  }

  const double most = std::ranges::max(guesses, {}, &Guess::log_likelihood).log_likelihood;
  CurveFit fit;
  fit.odds.add(fit.odds, -1);
  double total = 0;
  for (const auto& [bend, miss, roughness, log_likelihood, curve] : guesses) {
    const double weight = prior.bend[bend] * prior.miss[miss] * prior.roughness[roughness] *
                          std::exp(log_likelihood - most);
    total += weight;
    fit.curve += weight * curve;
    fit.bend += weight * bend_at(bend) * reach_ * reach_;
    fit.odds.bend[bend] += weight;
    fit.odds.miss[miss] += weight;
    fit.odds.roughness[roughness] += weight;
  }
  fit.curve /= total;
  fit.bend /= total;
  fit.odds.add(fit.odds, 1 / total - 1);
  fit.evidence =
      most + std::log(total / (prior.bend.sum() * prior.miss.sum() * prior.roughness.sum()));
  return fit;
}

}  // namespace agon::tuning
