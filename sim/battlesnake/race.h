#pragma once

#include "sim/battlesnake/territory.h"
#include "sim/core/seats.h"

// The two ways in which a Territory is worked out. They give the same result.
namespace agon::battlesnake {

struct Race {
  int seat = 0;
  Maybe<Move> first_move;
  Seats rivals;
};

Territory race_in_words(const View& view, const Config& config, const Race& race);

// Hands over to `race_in_words` unless the CPU has AVX2 and the board is small and has walls.
Territory race_in_vectors(const View& view, const Config& config, const Race& race);

}  // namespace agon::battlesnake
