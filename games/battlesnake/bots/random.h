#pragma once

#include "games/battlesnake/bots/bots.h"

namespace agon::battlesnake {

class Random {
 public:
  explicit Random(const Seat<Battlesnake>& seat)
      : config_(seat.config), seat_(seat.index), bits_(Stream(seat.seed).next()) {}

  Move play(const View& view) {
    // A linear congruential generator: a Stream would be a third of the cost of this bot.
    bits_ = bits_ * 6364136223846793005 + 1;
    const auto roll = static_cast<int>(bits_ >> 48);
    return static_cast<Move>(single::random_safe_move(view, config_, seat_, roll));
  }

 private:
  const Config& config_;
  int seat_;
  std::uint64_t bits_;
};

}  // namespace agon::battlesnake
