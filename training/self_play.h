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

// Plays one match in which every snake searches so many nodes a move, and adds its positions.
void play_and_sample(const Config& config, const Networks& networks, int nodes, Stream& luck,
                     std::vector<Sample>& samples);

}  // namespace agon::battlesnake::expert
