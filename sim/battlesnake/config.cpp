#include "sim/battlesnake/config.h"

#include "sim/battlesnake/map_plan.h"
#include "sim/battlesnake/opening.h"
#include "sim/battlesnake/single.h"

namespace agon::battlesnake {

Problem prepare(Config& config, int seats) {
  using enum Ruleset;
  config.seats = seats;
  config.wrapped = config.ruleset == wrapped || config.ruleset == wrapped_constrictor;
  config.constrictor = config.ruleset == constrictor || config.ruleset == wrapped_constrictor;
  config.royale = config.ruleset == royale || config.map == Map::royale;
  if (const Problem problem = plan_map(config)) return problem;
  config.plain = !config.wrapped && !config.constrictor && !config.royale && !config.map_acts;
  config.only_walls_and_bodies = !config.wrapped && config.deadly_depth == 0;
  config.solo = config.ruleset == solo || seats == 1;

  config.grid = grid_layout(config.width, config.height);
  config.lanes = lane_layout(config.width, config.height);
  config.window = config.only_walls_and_bodies ? neighbour_window(config.width) : NeighbourWindow();
  config.grid_size = ((config.width + 2) * (config.height + 2) + 15) / 16 * 16;
  config.left_edge = config.right_edge = {};
  config.empty_grid.fill(blocked_bit);
  for (int y = 0; y < config.height; ++y) {
    for (int x = 0; x < config.width; ++x) {
      const int spot = spot_of(config, cell_at(x, y));
      config.empty_grid[spot] = 0;
      config.cell_of[spot] = cell_at(x, y);
      const int index = y * config.width + x;
      config.spot_by_index[index] = static_cast<std::int16_t>(spot);
      if (index >= max_batch_cells) continue;
      if (x == 0) config.left_edge[index / 32] |= 1 << index % 32;
      if (x == config.width - 1) config.right_edge[index / 32] |= 1 << index % 32;
    }
  }
  for (int index = 0; index < config.width * config.height; ++index) {
    const int spot = config.spot_by_index[index];
    for (int move = 0; move < 4; ++move) {
      config.wrapped_neighbours[spot][move] = single::beside_wrapping(config, spot, move);
    }
  }
  return plan_openings(config);
}

}  // namespace agon::battlesnake
