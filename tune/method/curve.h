#pragma once

#include <Eigen/Core>

#include <array>

namespace agon::tuning {

// How strength depends on one parameter, near the centre of a round: a slope, less a bend that may
// differ from one stretch to the next. Distances are in the round's reaches, and strength is in
// standard deviations of a seed's lead.
inline constexpr int curve_terms = 7;
using Curve = Eigen::Matrix<double, curve_terms, 1>;
using CurveGram = Eigen::Matrix<double, curve_terms, curve_terms>;

// A row for each distance, whose product with a Curve is the strength there.
Eigen::Matrix<double, Eigen::Dynamic, curve_terms> terms_at(const Eigen::ArrayXd& distances);

// Nobody says how much a parameter matters, how far its start is from its best value, or how much
// its curve differs from a parabola. So each of the three has a few levels, and a curve is the mean
// over all their combinations, by how well each explains the results.
inline constexpr int bend_levels = 11;
inline constexpr int miss_levels = 3;
inline constexpr int roughness_levels = 2;

struct Odds {
  Eigen::Array<double, bend_levels, 1> bend;
  Eigen::Array<double, miss_levels, 1> miss;
  Eigen::Array<double, roughness_levels, 1> roughness;

  // Before any game is played.
  static Odds usual();
  void add(const Odds& other, double weight);
};

struct CurveFit {
  Curve curve = Curve::Zero();
  Odds odds = Odds::usual();
  double bend = 0;      // the mean of the levels
  double evidence = 0;  // against a flat line, as a log of the ratio of likelihoods
};

// Bayesian regression of one curve. The costly part depends only on where the probes were, so it is
// done once, and fits to different results are cheap.
class CurveFitter {
 public:
  // `reach` and `start`, which is measured from the centre, are shares of the range.
  CurveFitter(const CurveGram& gram, double reach, double start);

  // `moments` are the terms' products with the results, weighted as in the Gram matrix.
  [[nodiscard]] CurveFit fit(const Curve& moments, double noise, const Odds& prior) const;

 private:
  // The directions in which a curve strays from its parabola, independently both before and after
  // the games, and how much the games say about each.
  struct Shape {
    CurveGram directions;
    Curve information;
  };

  CurveGram gram_;
  double reach_;
  Curve parabola_;
  std::array<std::array<Shape, roughness_levels>, miss_levels> shapes_;
};

}  // namespace agon::tuning
