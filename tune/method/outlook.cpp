#include "tune/method/outlook.h"

#include <algorithm>
#include <cmath>

namespace agon::tuning {
namespace {

auto as_vector(const Values& values) {
  return Eigen::VectorXd::Map(values.data(), std::ssize(values));
}

}  // namespace

Outlook::Outlook(std::span<const Range> ranges, const Round& round,
                 std::span<const ProbeResult> samples)
    : ranges_(ranges),
      round_(round),
      count_(static_cast<int>(ranges.size())),
      reach_((as_vector(round.below) + as_vector(round.above)) / 2),
      walls_(find_walls(ranges, samples)) {
  // The first fiftieth of a long run has many probes, far away, and says little.
  std::int64_t seeds = 0;
  for (const ProbeResult& sample : samples) seeds += sample.seeds;
  std::int64_t to_skip = seeds / 50 - 32;
  std::vector<const ProbeResult*> counted;
  for (const ProbeResult& sample : samples) {
    to_skip -= sample.seeds;
    if (to_skip < 0 && is_within(walls_, sample.probe)) counted.push_back(&sample);
  }
  const Evidence evidence = evidence_of(counted);
  if ((evidence.lead.array() != 0 && evidence.relevance.array() > 1e-6).any())
    model_ = fit_model(evidence);
}

Evidence Outlook::evidence_of(std::span<const ProbeResult* const> samples) const {
  const auto rows = std::ssize(samples);
  Evidence evidence{.lead = Eigen::VectorXd(rows),
                    .seeds = Eigen::VectorXd(rows),
                    .relevance = Eigen::VectorXd(rows),
                    .reach = reach_,
                    .start = as_vector(starts_of(ranges_)) - as_vector(round_.centre)};
  for (int i = 0; i < count_; ++i) {
    evidence.reach[i] /= ranges_[i].span();
    evidence.start[i] /= ranges_[i].span();
  }
  for (Eigen::MatrixXd& side : evidence.sides) side.resize(rows, count_);
  // The model holds only nearby, so a probe fades out past this squared distance in all, or
  // past a few reaches in any one parameter.
  constexpr double nearby_in_one = 3;
  const double nearby = 2.4 * (count_ + 2 * std::sqrt(count_) + 2);
  for (int row = 0; row < rows; ++row) {
    const ProbeResult& sample = *samples[row];
    double away = 0;
    double away_in_one = 0;
    for (const int side : {0, 1}) {
      const Eigen::VectorXd distances = distances_of(sample.probe[side]);
      evidence.sides[side].row(row) = distances;
      away = std::max(away, distances.squaredNorm() / nearby);
      away_in_one = std::max(away_in_one, distances.cwiseAbs().maxCoeff() / nearby_in_one);
    }
    evidence.seeds[row] = static_cast<double>(sample.seeds);
    evidence.lead[row] = sample.lead / evidence.seeds[row];
    evidence.relevance[row] = std::exp(-std::pow(away_in_one, 4)) / (1 + away * away * away);
  }
  return evidence;
}

Eigen::VectorXd Outlook::distances_of(const Values& values) const {
  return (as_vector(values) - as_vector(round_.centre)).cwiseQuotient(reach_);
}

Eigen::ArrayXd Outlook::strengths(int parameter, const Eigen::ArrayXd& values) const {
  const Eigen::ArrayXd distances = (values - round_.centre[parameter]) / reach_[parameter];
  return terms_at(distances).lazyProduct(fit(parameter).curve);
}

double Outlook::within_walls(int parameter, double value) const {
  return std::clamp(value, walls_[parameter].low, walls_[parameter].high);
}

double Outlook::tilt(int parameter, const Values& values) const {
  return model_.twists.col(parameter).dot(distances_of(values) - model_.pivot) / reach_[parameter];
}

Values Outlook::peak(Among among) const {
  constexpr double longest_step = 0.72;
  constexpr int choices_each = 201;
  constexpr int passes = 8;
  Values peak = round_.centre;
  for (int i = 0; i < count_; ++i) {
    if (among == Among::playable && peak[i] != ranges_[i].start)
      peak[i] = ranges_[i].playable(peak[i]);
    peak[i] = within_walls(i, peak[i]);
  }
  if (!has_model()) return peak;

  std::vector<Eigen::ArrayXd> choices;
  std::vector<Eigen::ArrayXd> untilted;
  for (int i = 0; i < count_; ++i) {
    const Range& range = ranges_[i];
    const double low = within_walls(i, round_.centre[i] - longest_step * round_.below[i]);
    const double high = within_walls(i, round_.centre[i] + longest_step * round_.above[i]);
    Eigen::ArrayXd& values = choices.emplace_back(choices_each);
    for (int choice = 0; choice < choices_each; ++choice) {
      const double value = std::lerp(low, high, choice / (choices_each - 1.0));
      values[choice] = among == Among::playable ? range.playable(value) : value;
    }
    untilted.push_back(strengths(i, values));
  }
  for (int pass = 0; pass < passes; ++pass) {
    for (int i = 0; i < count_; ++i) {
      int best = 0;
      (untilted[i] + tilt(i, peak) * (choices[i] - round_.centre[i])).maxCoeff(&best);
      peak[i] = choices[i][best];
    }
  }
  return peak;
}

double Outlook::bend(int parameter, double value, double distance) const {
  // A curve that seems straight may not be, so its level counts too.
  constexpr double least_share = 0.15;
  constexpr double nudge = 1e-3;
  const Eigen::ArrayXd at = strengths(parameter, value + distance * Eigen::Array3d(0, nudge, 1));
  const double below_tangent = (at[1] - at[0]) / nudge - (at[2] - at[0]);
  return std::max(below_tangent / (distance * distance),
                  least_share * fit(parameter).bend / std::pow(ranges_[parameter].span(), 2));
}

double Outlook::coupling(int parameter) const {
  const auto bend_at_reach = [&](int i) {
    return fit(i).bend * std::pow(reach_[i] / ranges_[i].span(), 2);
  };
  double sum = 0;
  for (int other = 0; other < count_; ++other)
    sum += std::pow(model_.twists(parameter, other) / 2, 2) / bend_at_reach(other);
  return sum / bend_at_reach(parameter);
}

double Outlook::loss(int parameter, const Values& values, double distance) const {
  const double value = values[parameter];
  const Eigen::ArrayXd moved = Eigen::Array3d(value, within_walls(parameter, value - distance),
                                              within_walls(parameter, value + distance));
  const Eigen::ArrayXd at = strengths(parameter, moved) + tilt(parameter, values) * (moved - value);
  return at[0] - at.minCoeff();
}

}  // namespace agon::tuning
