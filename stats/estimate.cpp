#include "stats/estimate.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cassert>
#include <cmath>

namespace agon {

double CriticalValues::operator()(std::int64_t freedom) {
  assert(risk_ > 0 && risk_ < 1 && freedom >= 0);
  double& value = known_[freedom];
  if (value > 0) return value;
  // Long doubles would only make it slower.
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, Policy> student(
      freedom == normal ? INFINITY : static_cast<double>(freedom));
  return value = quantile(complement(student, risk_ / 2));
}

double normal_probability_below(double deviations) {
  return std::erfc(-deviations / std::numbers::sqrt2) / 2;
}

double share_at_elo(double elo) { return 1 / (1 + std::exp(-elo / elo_per_logit)); }

double elo_at_share(double share) {
  share = std::clamp(share, 0.001, 0.999);
  return elo_per_logit * std::log(share / (1 - share));
}

}  // namespace agon
