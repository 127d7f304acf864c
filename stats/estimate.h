#pragma once

#include <cstdint>
#include <map>
#include <numbers>
#include <optional>

namespace agon {

inline constexpr double usual_risk = 0.05;
inline constexpr double normal_975 = 1.959963984540054;
inline constexpr double elo_per_logit = 400 / std::numbers::ln10;

struct Estimate {
  double value = 0;
  std::optional<double> margin;  // half the width of its 95% interval, if the data give one
};

// How many standard errors an estimate strays, to either side, with a given risk. Each value is
// slow to work out and is asked for by many pairs of bots, so it is kept.
class CriticalValues {
 public:
  // In place of Student's degrees of freedom, this asks for the normal distribution.
  static constexpr std::int64_t normal = 0;

  explicit CriticalValues(double risk) : risk_(risk) {}

  double operator()(std::int64_t freedom);

 private:
  double risk_;
  std::map<std::int64_t, double> known_;
};

double normal_probability_below(double deviations);

// The share of the points that a lead of so many Elo is worth.
double share_at_elo(double elo);
// The reverse, which stops at shares of 0.001 and 0.999.
double elo_at_share(double share);

}  // namespace agon
