#pragma once

#include <cstdint>
#include <numbers>
#include <optional>

namespace agon {

inline constexpr double normal_975 = 1.959963984540054;
inline constexpr double elo_per_logit = 400 / std::numbers::ln10;

struct Estimate {
  double value = 0;
  std::optional<double> margin;  // half the width of its 95% interval, if the data give one
};

double student_975(std::int64_t degrees_of_freedom);
double normal_probability_below(double deviations);

// The share of the points that a lead of so many Elo is worth.
double share_at_elo(double elo);
// The reverse, which stops at shares of 0.001 and 0.999.
double elo_at_share(double share);

}  // namespace agon
