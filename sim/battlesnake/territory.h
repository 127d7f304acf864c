#pragma once

#include "sim/battlesnake/state.h"

// Flood fills for bots. They spread through the cells that are not blocked, as if nobody moved.
// A map's hazards stop them too, where those are deadly at any health.
namespace agon::battlesnake {

struct Territory {
  int own = 0;        // cells that the snake reaches before every rival
  int contested = 0;  // cells that it reaches together with the nearest rival
  int rivals = 0;     // cells that a rival reaches before it
  // Moves to the nearest food that is own or contested, or 0 if there is none.
  int food_distance = 0;

  bool operator==(const Territory&) const = default;
};

// Shares the board between a living snake and all the others. Given `first_move`, it starts so.
Territory voronoi(const View& view, const Config& config, int seat, Maybe<Move> first_move = {});

// The same with no rival in the race: `own` is all the room that the snake can reach.
Territory flood_fill(const View& view, const Config& config, int seat, Maybe<Move> first_move = {});

}  // namespace agon::battlesnake
