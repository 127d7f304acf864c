#include "training/learner.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace agon::battlesnake::expert {
namespace {

constexpr int batch_size = 256;
constexpr float largest_weight = 3.9F;  // an amount's must fit in 16 bits
constexpr float weight_decay = 0.01F;

using Rows = std::array<Row, sizeof(Network) / sizeof(Row)>;

}  // namespace

float Learner::unit_of(int row) {
  if (row < amount_count) return amount_weight_unit;
  return row < output_row ? hidden_unit : output_weight_unit;
}

Learner::Learner(const Network& start, Stream& luck) {
  const auto rows = std::bit_cast<Rows>(start);
  const bool blank = start.output == Row{};
  for (int row = 0; row <= output_row; ++row) {
    for (int unit = 0; unit < hidden_count; ++unit) {
      weights_[row][unit] = blank ? static_cast<float>(luck.below(201) - 100) / 1000
                                  : static_cast<float>(rows[row][unit]) / unit_of(row);
    }
    variance_[row].fill(1);
  }
}

Network Learner::rounded() const {
  Rows rows;
  for (int row = 0; row <= output_row; ++row) {
    for (int unit = 0; unit < hidden_count; ++unit) {
      rows[row][unit] = static_cast<std::int16_t>(std::lround(weights_[row][unit] * unit_of(row)));
    }
  }
  return std::bit_cast<Network>(rows);
}

// Returns the sample's error.
float Learner::add_gradient(const Sample& sample, Weights& gradient) const {
  const auto add = [](FloatRow& __restrict to, const FloatRow& __restrict from, float times) {
#pragma GCC unroll 32
    for (int unit = 0; unit < hidden_count; ++unit) to[unit] += from[unit] * times;
  };
  const auto each_input = [&](auto visit) {
    for (int row = 0; row < amount_count; ++row) {
      visit(row, static_cast<float>(sample.features.amounts[row]) / amount_unit);
    }
    for (const int row : sample.features.class_rows) visit(amount_count + row, 1.0F);
  };

  FloatRow hidden{};
  each_input([&](int row, float input) { add(hidden, weights_[row], input); });
  float output = 0;
  for (int unit = 0; unit < hidden_count; ++unit) {
    hidden[unit] = std::max(hidden[unit], 0.0F);
    output += hidden[unit] * weights_[output_row][unit];
  }
  const float error = 1 / (1 + std::exp(-output)) - sample.chance;

  add(gradient[output_row], hidden, error);
  FloatRow blame;
  for (int unit = 0; unit < hidden_count; ++unit) {
    blame[unit] = error * weights_[output_row][unit] * static_cast<float>(hidden[unit] > 0);
  }
  each_input([&](int row, float input) { add(gradient[row], blame, input); });
  return error;
}

void Learner::descend(const Weights& gradient, float rate) {
  for (int row = 0; row <= output_row; ++row) {
    for (int unit = 0; unit < hidden_count; ++unit) {
      // The tiny terms keep the rows that no sample uses from becoming slow, denormal numbers.
      const float slope = gradient[row][unit] + 1e-12F;
      float& momentum = momentum_[row][unit];
      float& variance = variance_[row][unit];
      float& weight = weights_[row][unit];
      momentum += 0.1F * (slope - momentum);
      variance += 0.005F * (slope * slope + 1e-6F - variance);
      weight -= rate * (momentum / std::sqrt(variance) + weight_decay * weight);
      weight = std::min(std::max(weight, -largest_weight), largest_weight);
    }
  }
}

double Learner::fit(std::span<const Sample> samples, std::int64_t draws, float rate, Stream& luck) {
  double squares = 0;
  std::vector<Sample> batch(batch_size);
  for (std::int64_t done = 0; done < draws; done += batch_size) {
    for (Sample& sample : batch) sample = samples[luck.below(static_cast<int>(samples.size()))];
    Weights gradient{};
    for (const Sample& sample : batch) squares += std::pow(add_gradient(sample, gradient), 2);
    descend(gradient, rate * static_cast<float>(draws - done) / static_cast<float>(draws));
  }
  return squares / static_cast<double>(draws);
}

}  // namespace agon::battlesnake::expert
