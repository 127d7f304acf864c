#pragma once

#include "tune/method/model.h"
#include "tune/method/walls.h"

namespace agon::tuning {

// The model around the latest round, in the parameters' own values.
class Outlook {
 public:
  // The ranges and the round must outlive this.
  Outlook(std::span<const Range> ranges, const Round& round, std::span<const ProbeResult> samples);

  // If no probe that counts has a lead, there is no model, and only `peak` and `walls` may be
  // asked.
  [[nodiscard]] bool has_model() const { return !model_.curves.empty(); }
  [[nodiscard]] const Walls& walls(int parameter) const { return walls_[parameter]; }

  // The strongest values that are well within the round's reach, beyond which the model is a guess.
  enum class Among { all, playable };
  [[nodiscard]] Values peak(Among among) const;

  // How sharply a curve bends over this distance from a value, as the loss at a distance of 1.
  [[nodiscard]] double bend(int parameter, double value, double distance) const;
  // From 0 up: how far other parameters can make up for a change in this one.
  [[nodiscard]] double coupling(int parameter) const;
  // The loss from moving one of these values by this distance, to the worse side that works.
  [[nodiscard]] double loss(int parameter, const Values& values, double distance) const;

  [[nodiscard]] const CurveFit& fit(int parameter) const { return model_.curves[parameter]; }
  [[nodiscard]] double noise() const { return model_.noise; }

 private:
  [[nodiscard]] Evidence evidence_of(std::span<const ProbeResult* const> samples) const;
  [[nodiscard]] Eigen::VectorXd distances_of(const Values& values) const;
  [[nodiscard]] Eigen::ArrayXd strengths(int parameter, const Eigen::ArrayXd& values) const;
  [[nodiscard]] double within_walls(int parameter, double value) const;
  // The slope that the other values add to a parameter's curve.
  [[nodiscard]] double tilt(int parameter, const Values& values) const;

  std::span<const Range> ranges_;
  const Round& round_;
  int count_;
  Eigen::VectorXd reach_;  // the mean of the two sides
  std::vector<Walls> walls_;
  Model model_;
};

}  // namespace agon::tuning
