#pragma once

#include <vector>

#include "tune/method/curve.h"

namespace agon::tuning {

struct Evidence {
  // A row for each probe. Its values are distances from the centre, in reaches.
  std::array<Eigen::MatrixXd, 2> sides;
  Eigen::VectorXd lead;  // of the first side, as a mean over the probe's seeds
  Eigen::VectorXd seeds;
  Eigen::VectorXd relevance;  // from 0 to 1

  // For each parameter, as shares of its range.
  Eigen::VectorXd reach;
  Eigen::VectorXd start;  // from the centre
};

// Strength as the sum of a curve for each parameter and a twist for each pair of them, which tilts
// one's curve as the other moves.
struct Model {
  double noise = 1;  // the standard deviation of a seed's lead, and the unit of the rest
  std::vector<CurveFit> curves;
  Eigen::MatrixXd twists;
  Eigen::VectorXd pivot;  // where no curve is tilted
};

// Some lead must differ from 0.
Model fit_model(const Evidence& evidence);

}  // namespace agon::tuning
