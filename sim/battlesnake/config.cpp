#include "sim/battlesnake/config.h"

#include "sim/battlesnake/opening.h"
#include "sim/battlesnake/state.h"

namespace agon::battlesnake {

Problem prepare(Config& config, int seats) {
  using enum Ruleset;
  config.seats = seats;
  config.wrapped = config.ruleset == wrapped || config.ruleset == wrapped_constrictor;
  config.constrictor = config.ruleset == constrictor || config.ruleset == wrapped_constrictor;
  config.royale = config.ruleset == royale;
  config.plain = !config.wrapped && !config.constrictor && !config.royale;
  config.solo = config.ruleset == solo || seats == 1;
  // The official engine's setting of 15 fires 14 times in 100.
  config.food_threshold = (std::max(config.food_chance - 1, 0) << 24) / 100;

  config.grid = grid_layout(config.width, config.height);
  config.lanes = lane_layout(config.width, config.height);
  config.window = lane_window(config.width, config.wrapped);
  config.grid_size = ((config.width + 2) * (config.height + 2) + 15) / 16 * 16;
  config.left_edge = config.right_edge = {};
  config.bare_grid.fill(blocked_bit);
  for (int y = 0; y < config.height; ++y) {
    for (int x = 0; x < config.width; ++x) {
      const int spot = spot_of(config, cell_at(x, y));
      config.bare_grid[spot] = 0;
      config.cell_of[spot] = cell_at(x, y);
      const auto at = [&](int column, int row) -> std::uint16_t {
        return spot_of(config, cell_at(wrap(column, config.width), wrap(row, config.height)));
      };
      config.wrapped_around[spot] = {at(x, y + 1), at(x, y - 1), at(x - 1, y), at(x + 1, y)};
      const int index = y * config.width + x;
      config.nth_spot[index] = static_cast<std::int16_t>(spot);
      if (index >= max_batch_cells) continue;
      if (x == 0) config.left_edge[index / 32] |= 1 << index % 32;
      if (x == config.width - 1) config.right_edge[index / 32] |= 1 << index % 32;
    }
  }
  return plan_openings(config);
}

}  // namespace agon::battlesnake
