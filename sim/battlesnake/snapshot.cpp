#include "sim/battlesnake/snapshot.h"

#include "sim/battlesnake/single.h"
#include "sim/core/bits.h"

namespace agon::battlesnake {
namespace {

// Calls `visit(spot)` for each cell that has one of `bits`, passing over eight cells at a time.
void for_each_cell_with(const View& view, const Config& config, int bits, auto visit) {
  for (int start = 0; start < config.grid_size; start += 8) {
    std::uint64_t eight = 0;
    std::memcpy(&eight, &view.cells[start], sizeof eight);
    for (eight &= each_byte * bits; eight != 0;) {
      const int offset = std::countr_zero(eight) / 8;
      visit(start + offset);
      eight &= ~(std::uint64_t{0xff} << 8 * offset);
    }
  }
}

void list_snake(const View& view, const Config& config, int seat, PlainSnake& listed) {
  const Snake& snake = view.snakes[seat];
  listed.health = snake.health;
  listed.body.clear();
  if (!is_alive(view, seat)) return;
  listed.body.resize_for_overwrite(snake.length);
  Cell* segment = listed.body.end();
  for (int extra = 0; extra < snake.stacked; ++extra) *--segment = config.cell_of[snake.tail];
  single::walk_body(view, config, seat, [&](int spot) { *--segment = config.cell_of[spot]; });
  assert(segment == listed.body.begin() + 1);
  assert(single::blocked_at(view, snake.head));
  assert(single::blocked_at(view, snake.tail) || snake.stacked == 0);
  listed.body[0] = config.cell_of[snake.head];
}

void list_deep_hazards(const View& view, const Config& config, HazardList& hazards) {
  const Depths depths = depths_of(view, config);
  for (int spot = 0; spot < config.grid_size; ++spot) {
    for (int depth = depths[spot]; depth > 0; --depth) hazards.push_back(config.cell_of[spot]);
  }
}

void list_position(const View& view, const Config& config, auto& listed) {
  listed.snakes.resize_for_overwrite(config.seats);
  for (int seat = 0; seat < config.seats; ++seat) {
    list_snake(view, config, seat, listed.snakes[seat]);
  }
  listed.food.clear();
  for_each_cell_with(view, config, food_bit,
                     [&](int spot) { listed.food.push_back(config.cell_of[spot]); });
  assert(listed.food.size() == view.food_count);
  listed.hazards.clear();
  if (!view.hidden_hazards.empty()) [[unlikely]]
    return list_deep_hazards(view, config, listed.hazards);
  for_each_cell_with(view, config, max_hazard_depth << hazard_shift, [&](int spot) {
    for (int depth = single::hazards_at(view, spot); depth > 0; --depth) {
      listed.hazards.push_back(config.cell_of[spot]);
    }
  });
}

}  // namespace

void describe(const View& view, const Config& config, PlainView& plain) {
  list_position(view, config, plain);
}

void take_snapshot(const State& state, const Config& config, Snapshot& snapshot) {
  list_position(state, config, snapshot);
  snapshot.survived.clear();
  for (int seat = 0; seat < config.seats; ++seat) {
    const Exit exit = is_alive(state, seat) ? Exit{} : state.exits[seat];
    snapshot.snakes[seat].eliminated = exit.cause;
    snapshot.snakes[seat].by = exit.by == nobody ? Maybe<int>() : Maybe<int>(exit.by);
    snapshot.survived.push_back(turns_survived(state, seat));
  }
  snapshot.turn = state.turn;
  snapshot.safe = config.royale ? Maybe(state.safe) : Maybe<Rectangle>();
  snapshot.luck = state.luck;
  snapshot.blocked_points.clear();
  for (const int point : Seats{state.blocked_points}) {
    snapshot.blocked_points.push_back(config.food_points[point]);
  }
}

}  // namespace agon::battlesnake
