#pragma once

#include <vector>

#include "games/battlesnake/bots/expert/network.h"
#include "sim/battlesnake/config.h"
#include "sim/core/random.h"

namespace agon::battlesnake::expert {

// A position as one snake sees it, and an estimate of that snake's chance of winning.
struct Sample {
  Features features;
  float chance = 0;
};

struct Effort {
  int nodes = 100;  // searched for each move
  // A position's estimate is this much that of the next one, and for the rest its own search's.
  float hindsight = 0.85F;
};

// Plays one match between searching snakes, and adds its positions.
void play_and_sample(const Config& config, const Networks& networks, const Effort& effort,
                     Stream& luck, std::vector<Sample>& samples);

}  // namespace agon::battlesnake::expert
