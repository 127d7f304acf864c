#pragma once

#include <cstdint>
#include <string_view>

#include "sim/core/fields.h"

// The official maps. A map makes state 0, and adds the food and hazards at the end of each turn.
namespace agon::battlesnake {

enum class Map : std::uint8_t {
  standard,
  empty,
  royale,
  snail_mode,
  sinkholes,
  healing_pools,
  arcade_maze,
  hz_inner_wall,
  hz_rings,
  hz_columns,
  hz_spiral,
  hz_scatter,
  hz_grow_box,
  hz_expand_box,
  hz_expand_scatter,
  hz_hazard_pits,
  hz_castle_wall,
  hz_castle_wall_lg,
  hz_castle_wall_xl,
  hz_rivers_bridges,
  hz_rivers_bridges_lg,
  hz_rivers_bridges_xl,
  hz_islands_bridges,
  hz_islands_bridges_lg
};
constexpr auto names_of(Map) {
  return name_list("standard", "empty", "royale", "snail_mode", "sinkholes", "healing_pools",
                   "arcade_maze", "hz_inner_wall", "hz_rings", "hz_columns", "hz_spiral",
                   "hz_scatter", "hz_grow_box", "hz_expand_box", "hz_expand_scatter",
                   "hz_hazard_pits", "hz_castle_wall", "hz_castle_wall_lg", "hz_castle_wall_xl",
                   "hz_rivers_bridges", "hz_rivers_bridges_lg", "hz_rivers_bridges_xl",
                   "hz_islands_bridges", "hz_islands_bridges_lg");
}

enum class FoodRule : std::uint8_t {
  standard,
  none,
  off_hazards,  // as standard, but never on a hazard
  arcade,       // by chance, on the food points
  castle        // topped up to `most_food`, on the food points
};

inline constexpr int max_food_points = 24;

struct MapFacts {
  FoodRule food = FoodRule::standard;
  int deepest = 0;  // the most hazards that it puts on one cell, counting 15 for more
  bool hazards_change = false;
  int most_snakes = 16;
  int most_food = 0;
  // A map that is made for one board has a picture of it: see map_pictures.h.
  int width = 0;
  int height = 0;
  std::string_view picture;
};

MapFacts facts_of(Map map);

}  // namespace agon::battlesnake
