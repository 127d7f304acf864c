#pragma once

#include <span>

#include "training/self_play.h"

namespace agon::battlesnake::expert {

// A network in floating point, which Adam fits to samples by their cross-entropy.
class Learner {
 public:
  // Starts from a network, or from random weights if that has none.
  Learner(const Network& start, Stream& luck);

  // Draws so many samples at random, while the rate falls to 0. Returns their mean squared error.
  double fit(std::span<const Sample> samples, std::int64_t draws, float rate, Stream& luck);

  [[nodiscard]] Network rounded() const;

 private:
  // The rows of a Network, in its order.
  static constexpr int output_row = amount_count + class_row_count;
  using FloatRow = std::array<float, hidden_count>;
  using Weights = std::array<FloatRow, output_row + 1>;

  static float unit_of(int row);
  float add_gradient(const Sample& sample, Weights& gradient) const;
  void descend(const Weights& gradient, float rate);

  Weights weights_{};
  Weights momentum_{};
  Weights variance_{};
};

}  // namespace agon::battlesnake::expert
