#include "sim/battlesnake/maps.h"

#include "sim/battlesnake/map_pictures.h"

namespace agon::battlesnake {
namespace {

MapFacts pictured(std::string_view picture, int width, int most_snakes, MapFacts facts) {
  facts.most_snakes = most_snakes;
  facts.width = width;
  facts.height = static_cast<int>(picture.size()) / width;
  facts.picture = picture;
  return facts;
}

MapFacts castle(std::string_view picture, int width, int most_snakes, int most_food) {
  return pictured(picture, width, most_snakes,
                  {.food = FoodRule::castle, .deepest = 2, .most_food = most_food});
}

MapFacts bridges(std::string_view picture, int width, int most_snakes) {
  return pictured(picture, width, most_snakes, {.food = FoodRule::off_hazards, .deepest = 1});
}

}  // namespace

MapFacts facts_of(Map map) {
  using enum Map;
  switch (map) {
    // The rules of a turn shrink royale's board, as they do for the ruleset of that name.
    case royale:
    case standard: return {};
    case empty: return {.food = FoodRule::none};
    case snail_mode: return {.deepest = 15, .hazards_change = true};
    case sinkholes: return {.deepest = 7, .hazards_change = true};
    case hz_inner_wall:
    case hz_rings:
    case hz_columns: return {.deepest = 1};
    case healing_pools:
    case hz_spiral:
    case hz_scatter:
    case hz_grow_box:
    case hz_expand_box:
    case hz_expand_scatter: return {.deepest = 1, .hazards_change = true};
    case arcade_maze:
      return pictured(pictures::arcade_maze, 19, 6, {.food = FoodRule::arcade, .deepest = 1});
    case hz_hazard_pits:
      return pictured(pictures::hazard_pits, 11, 4, {.deepest = 4, .hazards_change = true});
    case hz_castle_wall: return castle(pictures::castle_wall, 11, 8, 2);
    case hz_castle_wall_lg: return castle(pictures::castle_wall_lg, 19, 8, 2);
    case hz_castle_wall_xl: return castle(pictures::castle_wall_xl, 25, 12, 4);
    case hz_rivers_bridges: return bridges(pictures::rivers_bridges, 11, 8);
    case hz_rivers_bridges_lg: return bridges(pictures::rivers_bridges_lg, 19, 12);
    case hz_rivers_bridges_xl: return bridges(pictures::rivers_bridges_xl, 25, 12);
    case hz_islands_bridges: return bridges(pictures::islands_bridges, 11, 4);
    case hz_islands_bridges_lg: return bridges(pictures::islands_bridges_lg, 19, 16);
  }
  return {};
}

}  // namespace agon::battlesnake
