#include "sim/battlesnake/single.h"
#include "sim/battlesnake/snapshot.h"

namespace agon::battlesnake {
namespace {

// "snakes[1].body has [3,4], which ..."
Problem bad_cell(const Problem& list, Cell cell, const auto&... why) {
  return Problem(list.text(), " has [", cell.x, ",", cell.y, "], which ", why...);
}

Problem check_on_board(const Config& config, const Problem& list, const auto& cells) {
  for (const Cell cell : cells) {
    if (on_board(config, cell)) continue;
    return bad_cell(list, cell, "is off the board of ", config.width, "x", config.height,
                    ". Cells count from [0,0]; set width and height for a larger board.");
  }
  return {};
}

Maybe<int> move_between(const Config& config, int from, int to) {
  for (int move = 0; move < 4; ++move) {
    if (single::beside(config, from, move) == to) return move;
  }
  return {};
}

// Leaves every cell of the snake blocked, its tail's too.
Problem lay_body(State& state, const Config& config, int seat, const Body& body) {
  const Problem list("snakes[", seat, "].body");
  if (const Problem problem = check_on_board(config, list, body)) return problem;
  if (body.size() == 1) {
    return Problem(list.text(), " has one segment, but needs two or more. A snake starts as ",
                   "three segments on one cell.");
  }
  int cells = body.size();
  while (cells > 1 && body[cells - 1] == body[cells - 2]) --cells;
  if (body.size() - cells > max_stacked) {
    return Problem(list.text(), " ends in more than ", max_stacked + 1, " segments on one cell.");
  }
  for (int index = 0; index < cells; ++index) {
    const int spot = spot_of(config, body[index]);
    if (single::blocked_at(state, spot)) {
      return bad_cell(list, body[index], "holds another segment. Only the last segments of one ",
                      "snake may share a cell.");
    }
    const Maybe<int> trail =
        index == 0 ? Maybe(0) : move_between(config, spot, spot_of(config, body[index - 1]));
    if (!trail) {
      return bad_cell(list, body[index], "is not next to the segment before it. List a body cell ",
                      "by cell from the head; it crosses an edge only in a wrapped ruleset.");
    }
    state.cells[spot] |= blocked_bit | *trail << trail_shift;
  }
  Snake& snake = state.snakes[seat];
  snake.head = spot_of(config, body[0]);
  snake.tail = spot_of(config, body.back());
  snake.length = body.size();
  snake.stacked = body.size() - cells;
  return {};
}

Problem restore_snake(State& state, const Config& config, const Snapshot& snapshot, int seat) {
  const ListedSnake& listed = snapshot.snakes[seat];
  const bool alive = listed.eliminated == Cause::none && !listed.body.empty();
  if (listed.health < (alive ? 1 : 0) || listed.health > full_health) {
    return Problem("snakes[", seat, "].health is ", listed.health, ", but a living snake has 1 to ",
                   full_health, ". An eliminated snake has an empty body.");
  }
  state.snakes[seat] = {.health = static_cast<std::uint8_t>(listed.health)};
  if (alive) {
    state.living |= 1U << seat;
    return lay_body(state, config, seat, listed.body);
  }
  if (listed.by && (*listed.by < 0 || *listed.by >= config.seats)) {
    return Problem("snakes[", seat, "].by is ", *listed.by, ", but must be null or a seat, 0 to ",
                   config.seats - 1, ".");
  }
  const int survived = seat < snapshot.survived.size() ? snapshot.survived[seat] : 0;
  if (survived < 0 || survived > snapshot.turn) {
    return Problem("survived[", seat, "] is ", survived, ", but must be 0 to the turn, ",
                   snapshot.turn, ".");
  }
  state.exits[seat] = {survived,
                       listed.eliminated == Cause::none ? Cause::unknown : listed.eliminated,
                       static_cast<std::int8_t>(listed.by ? *listed.by : nobody)};
  return {};
}

Problem restore_food(State& state, const Config& config, const FoodList& food) {
  const Problem list("food");
  if (const Problem problem = check_on_board(config, list, food)) return problem;
  for (const Cell cell : food) {
    const int spot = spot_of(config, cell);
    if (single::food_at(state, spot)) return bad_cell(list, cell, "is listed twice. Drop one.");
    if (single::blocked_at(state, spot)) {
      return bad_cell(list, cell, "is under a snake. Food lies only on free cells.");
    }
    single::put_food(state, spot, true);
  }
  return {};
}

// The official engine lists the trail that a snake is about to leave as hazards above the board.
// Here that follows from the snake, so they are only checked.
Problem check_coming_trail(const State& state, const Config& config, const HazardList& hazards,
                           Cell marker) {
  for (const int seat : Seats{state.living}) {
    const Snake& snake = state.snakes[seat];
    if (config.cell_of[snake.tail] != cell_at(marker.x, marker.y - config.height)) continue;
    if (snail_trail(snake) == std::ranges::count(hazards, marker)) return {};
  }
  return bad_cell(Problem("hazards"), marker, "is above the board, but is not the trail that a ",
                  "snake's tail is about to leave. Leave it out: it follows from the snakes.");
}

Problem restore_hazards(State& state, const Config& config, const HazardList& hazards) {
  if (hazards.empty()) return {};
  const Problem list("hazards");
  const bool snail = config.map == Map::snail_mode;
  const int limit = snail ? max_snail_depth : max_hazard_depth;
  Depths depths{};
  for (const Cell cell : hazards) {
    if (snail && cell.y >= config.height) {
      if (const Problem problem = check_coming_trail(state, config, hazards, cell)) return problem;
      continue;
    }
    if (!on_board(config, cell)) return check_on_board(config, list, std::array{cell});
    if (++depths[spot_of(config, cell)] > limit) {
      return bad_cell(list, cell, "is listed more than ", limit, " times, the limit.");
    }
  }
  if (set_depths(state, config, depths)) return {};
  return Problem("hazards has more than ", state.hidden_hazards.capacity, " stacks of ",
                 max_hazard_depth, " or more, the limit.");
}

// The last body of an eliminated snake, where a position gives it, blocks food points too.
Problem restore_blocked_points(State& state, const Config& config, const Snapshot& snapshot) {
  for (const Cell cell : snapshot.blocked_points) {
    const auto point = std::ranges::find(config.food_points, cell) - config.food_points.begin();
    if (point == config.food_points.size()) {
      return bad_cell(Problem("blocked_points"), cell, "is no food point of the map ",
                      name_of(config.map), ". Set the position's own map, or leave it out.");
    }
    state.blocked_points |= 1U << point;
  }
  for (const int seat : Seats::first(config.seats).without({state.living})) {
    state.blocked_points |= points_blocked_by(config, snapshot.snakes[seat].body);
  }
  return {};
}

// A map's own first hazards say nothing about how far royale has come.
Rectangle safe_bounds(const State& state, const Config& config) {
  const bool untouched = state.turn == 0 && !config.start_hazards.empty();
  return bounds_where(config, [&](Cell cell) {
    return untouched || single::hazards_at(state, spot_of(config, cell)) == 0;
  });
}

Problem restore_royale(State& state, const Config& config, const Snapshot& snapshot) {
  state.until_shrink = config.shrink_every - snapshot.turn % config.shrink_every;
  const Rectangle safe = state.safe = snapshot.safe ? *snapshot.safe : safe_bounds(state, config);
  if (safe.left < 0 || safe.right >= config.width || safe.bottom < 0 || safe.top >= config.height) {
    return Problem("safe reaches off the board. Leave it out, and it follows from the hazards.");
  }
  return {};
}

}  // namespace

Problem restore(State& state, const Config& config, const Snapshot& snapshot) {
  if (snapshot.snakes.size() != config.seats) {
    return Problem("snakes has a length of ", snapshot.snakes.size(), ", but the seat count is ",
                   config.seats, ". List one snake a seat, with an empty body if it is out.");
  }
  if (snapshot.turn < 0 || snapshot.turn > max_turn) {
    return Problem("turn is ", snapshot.turn, ", but must be 0 to ", max_turn, ".");
  }
  single::clear_lane(state, config, /*lane=*/0);
  state.turn = snapshot.turn;
  state.luck = snapshot.luck;
  state.living = 0;
  for (int seat = 0; seat < config.seats; ++seat) {
    if (const Problem problem = restore_snake(state, config, snapshot, seat)) return problem;
  }
  if (const Problem problem = restore_food(state, config, snapshot.food)) return problem;
  if (const Problem problem = restore_hazards(state, config, snapshot.hazards)) return problem;
  if (const Problem problem = restore_blocked_points(state, config, snapshot)) return problem;
  for (const int seat : Seats{state.living}) {
    const Snake& snake = state.snakes[seat];
    if (snake.stacked == 0) single::unblock(state, snake.tail);
  }
  return config.royale ? restore_royale(state, config, snapshot) : Problem();
}

}  // namespace agon::battlesnake
