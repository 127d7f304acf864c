#pragma once

#include <array>
#include <cstdint>

// The expert judges a position with a small neural network: a few dozen features, one hidden layer
// and one output. All of it is in integers, so every CPU gets the same result. training/ makes the
// weights.
namespace agon::battlesnake::expert {

// A score is the logarithm of the odds of winning, times this.
inline constexpr int score_unit = 256;

// Each kind of position has a network of its own.
enum class Kind : std::uint8_t { duel, duel_with_hazards, crowd, constrictor };
inline constexpr int kind_count = 4;

// A feature is an amount, which scales its row of weights, or a class, which picks one of its rows.
inline constexpr int amount_count = 46;
inline constexpr int class_count = 9;
inline constexpr int class_row_count = 104;
inline constexpr int hidden_count = 32;

// What stands for 1 in an amount, in a hidden unit and the weights of a class, in the weights of an
// amount, and in those of the output.
inline constexpr int amount_unit = 4096;
inline constexpr int hidden_unit = 512;
inline constexpr int amount_weight_unit = hidden_unit * 65536 / amount_unit;
inline constexpr int output_weight_unit = 512;

struct Features {
  std::array<std::int16_t, amount_count> amounts;
  std::array<std::uint8_t, class_count> class_rows;
  Kind kind;
};

using Row = std::array<std::int16_t, hidden_count>;

struct alignas(64) Network {
  std::array<Row, amount_count> amounts;
  std::array<Row, class_row_count> classes;
  Row output;
};

using Networks = std::array<Network, kind_count>;

const Networks& trained_networks();

}  // namespace agon::battlesnake::expert
