#include "sim/burger/vet.h"

#include "sim/burger/enemies.h"

namespace agon::burger {
namespace {

constexpr bool between(std::int64_t value, std::int64_t min, std::int64_t max) {
  return value >= min && value <= max;
}

struct Counter {
  std::string_view name;
  std::int64_t value;
  std::int64_t min;
  std::int64_t max;
};

Problem vet_counters(const Snapshot& state, const Config& config) {
  constexpr std::int64_t many = 100'000'000;  // more than a match can reach, and far from overflow
  const int playing = state.over ? 0 : 1;
  const int chef_seat = config.versus && state.first_leg ? 1 : 0;
  const Tally first_leg = state.first_leg ? *state.first_leg : Tally{};
  const std::initializer_list<Counter> counters{
      {"score", state.score, 0, many * many / 100},
      {"served", state.served, 0, many},
      {"lives_lost", state.lives_lost, 0, many},
      {"tick", state.tick, 0, config.max_ticks - playing},
      {"level_number", state.level_number, 1, many},
      {"ticks_left", state.ticks_left, playing, config.ticks_for_level()},
      {"lives", state.lives, playing, stock_limit},
      {"peppers", state.peppers, 0, stock_limit},
      {"treats_left", state.treats_left, 0, config.treats},
      {"chef_seat", state.chef_seat, chef_seat, chef_seat},
      {"first_leg.score", first_leg.score, 0, many},
      {"first_leg.served", first_leg.served, 0, slice_limit},
      {"first_leg.lives_lost", first_leg.lives_lost, 0, stock_limit},
      {"cloud.timer", state.cloud ? state.cloud->timer : 1, 1, cloud_ticks},
      {"treat.timer", state.treat ? state.treat->timer : 1, 1, treat_ticks},
      {"treat.points", state.treat ? state.treat->points : 500, 500, 1500},
      {"luck.treat_wait", state.luck.treat_wait, 1, 900}};
  for (const auto& [name, value, min, max] : counters) {
    if (!between(value, min, max))
      return Problem(name, " is ", value, ", but must be from ", min, " to ", max, ".");
  }
  return {};
}

bool on_graph(const Level& level, Walker walker, int multiple) {
  const auto [x, y] = walker.at;
  if (!between(x, 0, (level_width - 1) * tile_px) || !between(y, 0, (level_height - 1) * tile_px) ||
      (x + y) % multiple != 0 || walker.facing == Way::none) {
    return false;
  }
  const Node node = node_at(walker.at);
  if (x % tile_px != 0)
    return y % tile_px == 0 && dx(walker.facing) != 0 && level.joined(node, Way::right);
  if (y % tile_px != 0) return dy(walker.facing) != 0 && level.joined(node, Way::down);
  return level.ways[node] != 0;
}

bool is_placed(const Slice& slice, const Column& column) {
  const int y = slice.at.y;
  switch (slice.state) {
    case SliceState::resting:
      return y % tile_px == 0 && column.stops_at(y / tile_px) && slice.floors == 0 &&
             slice.pressed_count() < segments;
    case SliceState::falling:
      return y % fall_speed == 0 && y >= column.stops[0] * tile_px && y < column.plate * tile_px &&
             between(slice.floors, 1, 5) && slice.pressed_count() == 0;
    case SliceState::served: return y == column.plate * tile_px;
  }
  return false;
}

// Any closer, and the lower one would have been knocked loose or left behind.
bool keeps_above(const Slice& upper, const Slice& lower) {
  if (upper.column != lower.column || lower.state == SliceState::served) return true;
  const int least_gap = tile_px / 2 + (lower.state == SliceState::resting ? fall_speed : 0);
  return lower.at.y - upper.at.y >= least_gap;
}

Problem vet_slices(const Snapshot& state, const Level& level) {
  if (state.slices.size() != level.slices.size())
    return Problem("slices must list the level's ", level.slices.size(), " slices.");
  for (int index = 0; index < state.slices.size(); ++index) {
    const Slice& slice = state.slices[index];
    const SliceStart& start = level.slices[index];
    if (slice.kind != start.kind || slice.column != start.column ||
        slice.at.x != point_of(start.tile).x) {
      return Problem("slices[", index, "] must keep the kind, column and x of the level's slice.");
    }
    if (!is_placed(slice, level.columns[slice.column])) {
      return Problem("slices[", index, "] cannot be ", name_of(slice.state),
                     " with that y, floors and pressed.");
    }
    if (index > 0 && !keeps_above(state.slices[index - 1], slice))
      return Problem("slices[", index, "] must lie further below the slice before it.");
  }
  return {};
}

bool is_placed(const Enemy& enemy, const Snapshot& state, const Level& level) {
  if (enemy.state != EnemyState::riding) {
    return !enemy.slice &&
           (!enemy.on_foot() || on_graph(level, enemy, enemy.steered ? steered_speed : 1));
  }
  if (!enemy.slice || *enemy.slice >= state.slices.size()) return false;
  const Slice& slice = state.slices[*enemy.slice];
  return slice.state == SliceState::falling && slice.carries(enemy.at);
}

Problem vet_enemies(const Snapshot& state, const Config& config, const Level& level) {
  const int count = config.enemies_in_level(state.level_number);
  if (state.enemies.size() != count || state.luck.enemies.size() != count)
    return Problem("enemies and luck.enemies must each list the level's ", count, " enemies.");
  for (int slot = 0; slot < count; ++slot) {
    const Enemy& enemy = state.enemies[slot];
    const Enemy expected = enemy_in_slot(config, slot);
    if (enemy.kind != expected.kind || enemy.steered != expected.steered) {
      return Problem("enemies[", slot, "] must be ",
                     expected.steered ? "a steered " : "an automatic ", name_of(expected.kind),
                     ".");
    }
    const bool waits = enemy.state == EnemyState::away || enemy.state == EnemyState::stunned;
    if ((waits ? enemy.timer < 1 : enemy.timer != 0) || !is_placed(enemy, state, level)) {
      return Problem("enemies[", slot, "] cannot be ", name_of(enemy.state),
                     " with that position, facing, slice and timer.");
    }
  }
  return {};
}

}  // namespace

Problem vet(const Snapshot& snapshot, const Config& config) {
  if (Problem problem = vet_counters(snapshot, config)) return problem;
  const Level& level = config.level_numbered(snapshot.level_number);
  if (!on_graph(level, snapshot.chef, steered_speed))
    return Problem("chef must be on a floor or ladder, facing along it, at a multiple of 4 px.");
  if (snapshot.treat && snapshot.treat->at != point_of(level.treat))
    return Problem("treat must be on the level's treat tile.");
  if (!snapshot.over && (snapshot.resigned[0] || snapshot.resigned[1]))
    return Problem("over must be true once a seat has resigned.");
  if (Problem problem = vet_slices(snapshot, level)) return problem;
  return vet_enemies(snapshot, config, level);
}

}  // namespace agon::burger
