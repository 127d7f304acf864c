#include "sim/battlesnake/territory.h"

#include "sim/battlesnake/race.h"
#include "sim/battlesnake/single.h"

namespace agon::battlesnake {
namespace {

[[gnu::noinline]] Territory race_round_deadly_hazards(const View& view, const Config& config,
                                                      const Race& race) {
  View walled = view;
  for (int spot = 0; spot < config.grid_size; ++spot) {
    if (single::hazards_at(view, spot) >= config.deadly_depth && !single::food_at(view, spot)) {
      walled.cells[spot] |= blocked_bit;
    }
  }
  return race_in_vectors(walled, config, race);
}

Territory race_on_any_map(const View& view, const Config& config, const Race& race) {
  if (config.deadly_depth != 0) [[unlikely]]
    return race_round_deadly_hazards(view, config, race);
  return race_in_vectors(view, config, race);
}

}  // namespace

Territory voronoi(const View& view, const Config& config, int seat, Maybe<Move> first_move) {
  return race_on_any_map(view, config, {seat, first_move, {view.living & ~(1U << seat)}});
}

Territory flood_fill(const View& view, const Config& config, int seat, Maybe<Move> first_move) {
  return race_on_any_map(view, config, {seat, first_move, {}});
}

}  // namespace agon::battlesnake
