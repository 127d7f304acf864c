#include "tune/method/tuner.h"

#include <algorithm>
#include <cmath>

#include "tune/method/model.h"

namespace agon {
namespace {

using Eigen::ArrayXd;
using Eigen::VectorXd;

// The model around the latest round, and what follows from it.
class Outlook {
 public:
  Outlook(std::span<const Range> ranges, const Round& round, std::span<const Tuner::Sample> samples,
          double seeds)
      : ranges_(ranges),
        round_(round),
        count_(static_cast<int>(ranges.size())),
        model_(gather(samples, seeds)) {}

  [[nodiscard]] double reach(int i) const { return (round_.below[i] + round_.above[i]) / 2; }

  [[nodiscard]] ArrayXd strength(int i, const ArrayXd& values) const {
    return tuning::terms_at((values - round_.centre[i]) / reach(i)) * model_.curves[i].curve;
  }

  [[nodiscard]] Values peak(bool playable) const {
    std::vector<ArrayXd> choices, strengths;
    for (int i = 0; i < count_; ++i) {
      const double step = 0.6;
      const double centre = round_.centre[i];
      ArrayXd values =
          ArrayXd::LinSpaced(201, std::max(centre - step * round_.below[i], ranges_[i].min),
                             std::min(centre + step * round_.above[i], ranges_[i].max));
      if (playable)
        values = values.unaryExpr([&](double value) { return ranges_[i].playable(value); });
      strengths.push_back(strength(i, values));
      choices.push_back(values);
    }
    Values peak = round_.centre;
    VectorXd offset = -model_.pivot;
    for (int pass = 0; pass < 8; ++pass) {
      for (int i = 0; i < count_; ++i) {
        int best = 0;
        (strengths[i] + model_.twists.col(i).dot(offset) / reach(i) * choices[i]).maxCoeff(&best);
        peak[i] = choices[i][best];
        offset[i] = (peak[i] - round_.centre[i]) / reach(i) - model_.pivot[i];
      }
    }
    return peak;
  }

  // How far the curve falls below its tangent, over this distance from a value.
  [[nodiscard]] double fall(int i, double value, double distance) const {
    const double nudge = 1e-4;
    const ArrayXd at = strength(i, value + distance * Eigen::Array3d(0, nudge, 1));
    return (at[1] - at[0]) / nudge - (at[2] - at[0]);
  }

  [[nodiscard]] const tuning::Model& model() const { return model_; }

 private:
  [[nodiscard]] tuning::Evidence gather(std::span<const Tuner::Sample> samples,
                                        double seeds) const {
    tuning::Evidence evidence;
    evidence.reach.resize(count_);
    evidence.start.resize(count_);
    VectorXd reaches(count_);
    for (int i = 0; i < count_; ++i) {
      reaches[i] = reach(i);
      evidence.reach[i] = reach(i) / ranges_[i].span();
      evidence.start[i] = (ranges_[i].start - round_.centre[i]) / ranges_[i].span();
    }
    while (samples.front().seeds_before < 0.02 * seeds - 32) samples = samples.subspan(1);
    const auto rows = std::ssize(samples);
    for (auto& side : evidence.sides) side.resize(rows, count_);
    evidence.lead.resize(rows);
    evidence.seeds.resize(rows);
    evidence.relevance.resize(rows);
    const auto vector = [&](const Values& values) { return VectorXd::Map(values.data(), count_); };
    for (int row = 0; row < rows; ++row) {
      const Tuner::Sample& sample = samples[row];
      double far = 0;
      for (const int side : {0, 1}) {
        auto distances = evidence.sides[side].row(row);
        distances = (vector(sample.probe[side]) - vector(round_.centre)).cwiseQuotient(reaches);
        far = std::max(far, distances.squaredNorm());
      }
      evidence.lead[row] = sample.lead;
      evidence.seeds[row] = sample.seeds;
      const double away = far / (0.5 * (count_ + 2 * std::sqrt(count_) + 2));
      evidence.relevance[row] =
          std::pow((sample.seeds_before + 100) / (seeds + 100), 0.0) / (1 + std::pow(away, 3));
    }
    return evidence;
  }

  std::span<const Range> ranges_;
  const Round& round_;
  int count_;
  tuning::Model model_;
};

}  // namespace

Tuner::Tuner(std::vector<Range> ranges) : ranges_(std::move(ranges)) {}

void Tuner::begin_round(const Round& round) { round_ = round; }

void Tuner::add(const Probe& probe, std::int64_t seeds, double lead) {
  samples_.push_back({probe, 1.0 * seeds, lead / seeds, 1.0 * seeds_});
  seeds_ += seeds;
}

std::int64_t Tuner::next_round_size() const { return std::max<std::int64_t>(32, seeds_ / 5); }

Round Tuner::next_round(std::int64_t most_seeds) const {
  const int count = static_cast<int>(ranges_.size());
  Round round{.seeds = std::min(next_round_size(), most_seeds), .centre = starts_of(ranges_)};
  round.seeds_per_probe = std::max(1.0, std::sqrt(round.seeds / (4 * (count + 4))));
  const auto allowed = [&](int i, double reach) {
    const Range& range = ranges_[i];
    return std::max(std::min(reach, 0.33 * range.span()), range.whole ? 1.0 : range.span() / 1000);
  };
  if (samples_.empty()) {
    for (int i = 0; i < count; ++i) round.below.push_back(allowed(i, 0.3 * ranges_[i].span()));
    round.above = round.below;
    return round;
  }
  const Outlook outlook(ranges_, round_, samples_, seeds_);
  round.centre = outlook.peak(false);
  const double cost = 0.15 * std::pow((seeds_ + 500) / 1000.0, -0.35) * std::pow(count / 8.0, -0);
  for (int i = 0; i < count; ++i) {
    const double floor = 0.3 * outlook.model().curves[i].bend / std::pow(outlook.reach(i), 2);
    const auto bend = [&](double distance) {
      return std::max(outlook.fall(i, round.centre[i], distance) / (distance * distance), floor);
    };
    const double left = bend(-round_.below[i]), right = bend(round_.above[i]);
    const auto next = [&](double before, double own, double other) {
      const double wanted = std::sqrt(cost / std::lerp(other, own, 0.8));
      return allowed(i, std::clamp(wanted, before / 1.3, before * 1.3));
    };
    round.below.push_back(next(round_.below[i], left, right));
    round.above.push_back(next(round_.above[i], right, left));
  }
  return round;
}

Values Tuner::best() const {
  if (samples_.empty()) return starts_of(ranges_);
  return Outlook(ranges_, round_, samples_, seeds_).peak(true);
}

std::vector<Influence> Tuner::influences() const { return std::vector<Influence>(ranges_.size()); }

}  // namespace agon
