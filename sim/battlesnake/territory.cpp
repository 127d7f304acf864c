#include "sim/battlesnake/territory.h"

#include "sim/battlesnake/race.h"

namespace agon::battlesnake {

Territory voronoi(const View& view, const Config& config, int seat, Maybe<Move> first_move) {
  return race_in_vectors(view, config, {seat, first_move, {view.living & ~(1U << seat)}});
}

Territory flood_fill(const View& view, const Config& config, int seat, Maybe<Move> first_move) {
  return race_in_vectors(view, config, {seat, first_move, {}});
}

}  // namespace agon::battlesnake
