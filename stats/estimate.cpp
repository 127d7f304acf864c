#include "stats/estimate.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace agon {

double student_975(std::int64_t degrees_of_freedom) {
  // Long doubles would only make it slower.
  using Policy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  const boost::math::students_t_distribution<double, Policy> student(
      static_cast<double>(degrees_of_freedom));
  return quantile(student, 0.975);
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
