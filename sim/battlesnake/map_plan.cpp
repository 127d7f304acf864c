#include "sim/battlesnake/map_plan.h"

#include "sim/battlesnake/state.h"

namespace agon::battlesnake {
namespace {

Problem check_board(const Settings& settings, int seats) {
  const MapFacts facts = facts_of(settings.map);
  const Problem map("the map ", name_of(settings.map));
  const int width = settings.width;
  if (facts.width != 0 && (width != facts.width || settings.height != facts.height)) {
    return Problem(map.text(), " is for a board of ", facts.width, "x", facts.height, ", not ",
                   width, "x", settings.height, ". Set width=", facts.width,
                   " and height=", facts.height, ".");
  }
  if (settings.map == Map::healing_pools &&
      (width != settings.height || (width != 7 && width != 11 && width != 19))) {
    return Problem(map.text(), " is for boards of 7x7, 11x11 and 19x19, not ", width, "x",
                   settings.height, ". Set width and height to one of those.");
  }
  if (seats > facts.most_snakes) {
    return Problem(map.text(), " starts at most ", facts.most_snakes, " snakes, not ", seats,
                   ". Seat fewer, or choose another map.");
  }
  return {};
}

void read_picture(const MapFacts& facts, bool whole, Config& config) {
  for (int y = 0; y < std::min(facts.height, config.height); ++y) {
    for (int x = 0; x < std::min(facts.width, config.width); ++x) {
      const char mark = facts.picture[(facts.height - 1 - y) * facts.width + x];
      const Cell cell = cell_at(x, y);
      if (mark == '*' || mark == 'A') config.food_points.push_back(cell);
      if (!whole) continue;
      if (mark == '#' || mark == '2') config.start_hazards.push_back(cell);
      if (mark == '2') config.start_hazards.push_back(cell);
      const int group = mark == 'A' ? 0 : mark - 'a';
      if (group < 0) continue;
      while (config.start_groups.size() <= group) config.start_groups.push_back({});
      config.start_groups[group].push_back(cell);
    }
  }
}

bool has_patterned_hazard(const Config& config, int x, int y) {
  const int inset = std::min({x, y, config.width - 1 - x, config.height - 1 - y});
  switch (config.map) {
    case Map::hz_inner_wall: return inset == 1;
    case Map::hz_rings: return inset % 2 == 1 && inset + 1 < config.width / 2;
    case Map::hz_columns: return x % 2 == 1 && y % 2 == 1;
    default: return false;
  }
}

// As in the official engine, like the layouts of map_pictures.h.
void plan_pools(Config& config) {
  const auto add = [&](int layouts, std::initializer_list<Cell> cells) {
    config.hazard_layouts = layouts;
    for (const Cell cell : cells) config.start_hazards.push_back(cell);
  };
  if (config.width == 7) add(1, {{3, 3}});
  if (config.width == 11) add(4, {{3, 3}, {7, 7}, {3, 7}, {7, 3}, {3, 5}, {7, 5}, {5, 3}, {5, 7}});
  if (config.width == 19) {
    add(2, {{5, 5}, {5, 13}, {13, 5}, {13, 13}, {5, 10}, {10, 5}, {10, 13}, {13, 10}});
  }
}

void plan_board(const MapFacts& facts, bool fits, Config& config) {
  config.start_groups.clear();
  config.food_points.clear();
  config.start_hazards.clear();
  config.hazard_layouts = 1;
  if (facts.deepest == 0) return;
  read_picture(facts, fits, config);
  if (config.map == Map::healing_pools && fits) plan_pools(config);
  for (int y = 0; y < config.height; ++y) {
    for (int x = 0; x < config.width; ++x) {
      if (has_patterned_hazard(config, x, y)) config.start_hazards.push_back(cell_at(x, y));
    }
  }
}

}  // namespace

bool map_fits(const Settings& settings, int seats) { return !check_board(settings, seats); }

Problem plan_map(Config& config) {
  const MapFacts facts = facts_of(config.map);
  const Problem misfit = check_board(config, config.seats);
  if (misfit && !config.any_board) return misfit;
  if (config.shrink_every == 0 && (config.royale || config.map == Map::hz_hazard_pits)) {
    return Problem("shrink_every is 0, but must be 1 or more in royale and hz_hazard_pits.");
  }
  const bool royale_ruleset = config.ruleset == Ruleset::royale;
  if (royale_ruleset && facts.hazards_change) {
    return Problem("the ruleset royale would wipe out the hazards of the map ", name_of(config.map),
                   " on every turn. Set ruleset=standard, or map=royale.");
  }
  plan_board(facts, !misfit, config);

  const bool standard_food = facts.food == FoodRule::standard;
  config.food_floor = standard_food ? config.minimum_food : 0;
  // The official engine's setting of 15 fires 14 times in 100.
  config.food_threshold = standard_food ? (std::max(config.food_chance - 1, 0) << 24) / 100 : 0;
  config.map_acts = facts.hazards_change || (!standard_food && facts.food != FoodRule::none) ||
                    (royale_ruleset && facts.deepest > 0);

  // A snake arrives with at most 99 health.
  const int damage = config.hazard_damage;
  const bool has_walls = damage > 0 && damage * facts.deepest >= full_health - 1;
  config.deadly_depth = has_walls ? (full_health - 2) / damage + 1 : 0;
  return {};
}

}  // namespace agon::battlesnake
