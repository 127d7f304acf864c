#pragma once

#include "sim/battlesnake/territory.h"
#include "sim/core/seats.h"

// A Territory is worked out as a race: one snake and its rivals spread from their heads, a ring of
// cells at a time, and a cell belongs to the side that reaches it first. The two functions give the
// same result.
namespace agon::battlesnake {

struct Race {
  int seat = 0;
  Maybe<Move> first_move;
  Seats rivals;
};

Territory race_in_words(const View& view, const Config& config, const Race& race);

// Hands over to `race_in_words` unless the CPU has AVX2.
Territory race_in_vectors(const View& view, const Config& config, const Race& race);

}  // namespace agon::battlesnake
