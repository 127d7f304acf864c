#pragma once

#include <Eigen/Core>

#include <array>

namespace agon::tuning {

// How strength depends on one parameter, near the centre of a round: a slope, less a bend for each
// of three stretches on either side. Distances are in the round's reaches, and strength is in
// standard deviations of a seed's lead.
inline constexpr int curve_terms = 7;
using Curve = Eigen::Matrix<double, curve_terms, 1>;
using CurveGram = Eigen::Matrix<double, curve_terms, curve_terms>;
using CurveTerms = Eigen::Matrix<double, Eigen::Dynamic, curve_terms>;

// A row for each distance, whose product with a Curve is the strength there.
CurveTerms terms_at(const Eigen::ArrayXd& distances);

// Nobody says how sharply a parameter's curve bends, by how much its start misses its best value,
// or how rough the curve is beside a parabola. So each of the three has a few levels, and these are
// the odds of each.
struct Odds {
  static constexpr int bends = 11;
  static constexpr int misses = 3;
  static constexpr int roughnesses = 2;

  Eigen::Array<double, bends, 1> bend = decltype(bend)::Zero();
  Eigen::Array<double, misses, 1> miss = decltype(miss)::Zero();
  Eigen::Array<double, roughnesses, 1> roughness = decltype(roughness)::Zero();

  // Before any game is played.
  static const Odds& usual();
  void add(const Odds& other, double weight);
};

// The mean over all combinations of levels, by how well each explains the results.
struct CurveFit {
  Curve curve = Curve::Zero();
  Odds odds = Odds::usual();
  double bend = 0;      // as the loss at a distance of the whole range
  double evidence = 0;  // against a flat line, as the log of the ratio of their likelihoods
};

// Bayesian regression of one curve. The costly part depends only on where the probes were, so it is
// done once, and each further fit is cheap.
class CurveFitter {
 public:
  // `reach` and `start`, which is measured from the centre, are shares of the range.
  CurveFitter(const CurveGram& gram, double reach, double start);

  // `moments` are the terms' products with the results, weighted as in the Gram matrix.
  [[nodiscard]] CurveFit fit(const Curve& moments, const Odds& prior) const;

  [[nodiscard]] const CurveGram& gram() const { return gram_; }

 private:
  // The directions in which a curve strays from its parabola, independently both before and after
  // the games, and how much the games say about each.
  struct Shape {
    CurveGram directions;
    Curve information;
  };

  CurveGram gram_;
  double reach_;
  Curve parabola_;  // with its peak at the start
  std::array<std::array<Shape, Odds::roughnesses>, Odds::misses> shapes_;
};

}  // namespace agon::tuning
