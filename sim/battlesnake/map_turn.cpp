#include "sim/battlesnake/map_turn.h"

#include "sim/battlesnake/hazards.h"
#include "sim/battlesnake/single.h"

namespace agon::battlesnake {
namespace {

constexpr int first_castle_food_turn = 11;

Cell head_after(const Config& config, const Snake& snake, Move move) {
  const int spot = single::beside(config, snake.head, static_cast<int>(move));
  const int row = config.grid.north();
  return cell_at(spot % row - 1, spot / row - 1);
}

std::uint32_t points_after_move(const State& state, const Config& config, int seat, Move move) {
  const Snake& snake = state.snakes[seat];
  FixedVector<Cell, max_cells + 1> body;
  body.push_back(head_after(config, snake, move));
  body.push_back(config.cell_of[snake.head]);
  single::walk_body(state, config, seat, [&](int spot) {
    if (spot != snake.tail || snake.stacked > 0) body.push_back(config.cell_of[spot]);
  });
  return points_blocked_by(config, body);
}

// The turn reads a hazard's depth from the cell's byte, so it misses two kinds of snail_mode's.
// Layers past the 15th are charged here, short of death, which the turn then deals. And the
// official engine keeps each trail that is to come as hazards at (x, y + height), where they hurt a
// snake that leaves the top edge. Those are shown in the wall until `lay_trails` replaces all
// hazards.
void meet_unseen_hazards(State& state, const Config& config, std::span<const Move> moves) {
  Depths depths = depths_of(state, config);
  for (const int seat : Seats{state.living}) {
    const Snake& snake = state.snakes[seat];
    if (config.cell_of[snake.tail].y != 0) continue;
    depths[snake.tail + config.height * config.grid.north()] = snail_trail(snake);
  }
  for (const int seat : Seats{state.living}) {
    Snake& snake = state.snakes[seat];
    const int spot = single::beside(config, snake.head, static_cast<int>(moves[seat]));
    if (single::food_at(state, spot)) continue;
    const int shown = std::min<int>(depths[spot], max_hazard_depth);
    show_depth(state, spot, shown);
    const int damage = (depths[spot] - shown) * config.hazard_damage;
    snake.health = std::clamp(snake.health - damage, 1, full_health);
  }
}

void lay_trails(State& state, const Config& config, const MapNotes& notes) {
  // The wall above the board comes after every cell, so it takes no cell's hidden hazards.
  Depths depths = depths_of(state, config);
  for (int spot = 0; spot < config.grid_size; ++spot) {
    depths[spot] = single::off_board(config, spot) ? 0 : std::max(depths[spot] - 1, 0);
  }
  for (const int seat : Seats{notes.living}) {
    const Snake& before = notes.snakes[seat];
    bool under_a_head = false;
    for (const int other : Seats{state.living}) {
      under_a_head = under_a_head || state.snakes[other].head == before.tail;
    }
    if (!under_a_head) depths[before.tail] += snail_trail(before);
  }
  set_depths(state, config, depths);
}

// The ruleset royale lists its own hazards on every turn, in place of those that the map began
// with.
void keep_only_royale_hazards(State& state, const Config& config) {
  const Rectangle safe = state.safe;
  for (int y = 0; y < config.height; ++y) {
    for (int x = 0; x < config.width; ++x) {
      const bool inside = x >= safe.left && x <= safe.right && y >= safe.bottom && y <= safe.top;
      show_depth(state, spot_of(config, cell_at(x, y)), inside ? 0 : 1);
    }
  }
}

void spawn_off_hazards(State& state, const Config& config, Stream& luck) {
  const bool lucky = luck.below(100) < config.food_chance - 1;
  int wanted = std::max(config.minimum_food - state.food_count, lucky ? 1 : 0);
  if (wanted == 0) return;
  FixedVector<std::int16_t, max_cells> spots;
  for (const std::int16_t spot :
       std::span(config.spot_by_index.data(), config.width * config.height)) {
    if (single::hazards_at(state, spot) == 0 && !single::barred_to_food(state, config, spot)) {
      spots.push_back(spot);
    }
  }
  for (; wanted > 0 && !spots.empty(); --wanted, spots.pop_back()) {
    std::swap(spots.back(), spots[luck.below(spots.size())]);
    single::put_food(state, spots.back(), true);
  }
}

void spawn_on_a_point(State& state, const Config& config, Stream& luck, auto is_free) {
  FixedVector<int, max_food_points> spots;
  for (int point = 0; point < config.food_points.size(); ++point) {
    const int spot = spot_of(config, config.food_points[point]);
    if ((state.blocked_points >> point & 1) == 0 && is_free(spot)) spots.push_back(spot);
  }
  if (!spots.empty()) single::put_food(state, spots[luck.below(spots.size())], true);
}

void spawn_in_arcade(State& state, const Config& config, Stream& luck) {
  // Here the official engine's setting of 15 fires 16 times in 100.
  if (config.food_chance == 0 || luck.below(100) > config.food_chance) return;
  spawn_on_a_point(state, config, luck, [&](int spot) {
    for (const int seat : Seats{state.living}) {
      if (state.snakes[seat].tail == spot) return false;
    }
    return !single::blocked_at(state, spot) && !single::food_at(state, spot);
  });
}

void spawn_in_castle(State& state, const Config& config, Stream& luck) {
  if (state.turn < first_castle_food_turn) return;
  if (state.food_count >= facts_of(config.map).most_food) return;
  spawn_on_a_point(state, config, luck, [&](int spot) {
    const auto has_food = [&](int step) { return single::food_at(state, spot + step); };
    return !single::barred_to_food(state, config, spot) &&
           std::ranges::none_of(config.grid.steps, has_food);
  });
}

}  // namespace

std::uint32_t points_blocked_by(const Config& config, std::span<const Cell> body) {
  const bool shuns_heads = facts_of(config.map).food == FoodRule::castle && !body.empty();
  std::uint32_t points = 0;
  for (int point = 0; point < config.food_points.size(); ++point) {
    const Cell cell = config.food_points[point];
    const bool by_the_head =
        shuns_heads && std::abs(cell.x - body[0].x) + std::abs(cell.y - body[0].y) == 1;
    if (by_the_head || std::ranges::find(body, cell) != body.end()) points |= 1U << point;
  }
  return points;
}

MapNotes begin_map_turn(State& state, const Config& config, std::span<const Move> moves) {
  MapNotes notes{.living = state.living, .snakes = state.snakes.items};
  if (config.map == Map::snail_mode) meet_unseen_hazards(state, config, moves);
  if (config.food_points.empty()) return notes;
  for (const int seat : Seats{state.living}) {
    notes.points[seat] = points_after_move(state, config, seat, moves[seat]);
  }
  return notes;
}

void end_map_turn(State& state, const Config& config, const MapNotes& notes, Chance chance) {
  for (const int seat : Seats{notes.living & ~state.living}) {
    state.blocked_points |= notes.points[seat];
  }
  if (config.ruleset == Ruleset::royale && state.turn == 1) keep_only_royale_hazards(state, config);
  if (config.map == Map::snail_mode) lay_trails(state, config, notes);
  Stream luck = state.luck.split(state.turn);
  change_hazards(state, config, luck, chance);
  if (chance == Chance::off) return;
  switch (facts_of(config.map).food) {
    case FoodRule::off_hazards: return spawn_off_hazards(state, config, luck);
    case FoodRule::arcade: return spawn_in_arcade(state, config, luck);
    case FoodRule::castle: return spawn_in_castle(state, config, luck);
    default: return;
  }
}

}  // namespace agon::battlesnake
