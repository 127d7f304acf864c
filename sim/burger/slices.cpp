#include "sim/burger/slices.h"

#include "sim/burger/enemies.h"

namespace agon::burger {
namespace {

constexpr int strike_px = 16;  // how far below itself a falling slice acts
constexpr int stop_points = 50;
constexpr std::array crush_points{100, 200, 300};  // by EnemyKind
constexpr std::array rider_points{0, 500, 1000, 2000};
constexpr std::array floors_by_riders{1, 3, 5, 5};
constexpr int riders_counted = 3;

bool rides(const Enemy& enemy, int index) { return enemy.slice && *enemy.slice == index; }

void start_falling(Slice& slice, int floors) {
  slice.state = SliceState::falling;
  slice.floors = static_cast<std::uint8_t>(floors);
  slice.pressed = {};
}

void fall(State& state, int index) {
  Slice& slice = state.slices[index];
  slice.at.y += fall_speed;
  for (Enemy& enemy : state.enemies) {
    if (rides(enemy, index)) enemy.at.y = slice.at.y;
    const int below = enemy.at.y - slice.at.y;
    if (enemy.on_foot() && slice.spans(enemy.at.x) && below >= 0 && below < strike_px) {
      state.score += crush_points[static_cast<int>(enemy.kind)];
      send_away(enemy, recovery_ticks);
      enemy.crushed = true;
    }
  }
}

void land_riders(State& state, int index) {
  int riders = 0;
  for (int slot = 0; slot < state.enemies.size(); ++slot) {
    if (!rides(state.enemies[slot], index)) continue;
    send_away(state.enemies[slot], draw_recovery(state.luck.enemies[slot]));
    ++riders;
  }
  state.score += rider_points[std::min(riders, riders_counted)];
}

// Returns whether the slice has ended its fall.
bool reach_stop(State& state, int index) {
  Slice& slice = state.slices[index];
  if (slice.at.y % tile_px != 0) return false;
  const Column& column = state.level.columns[slice.column];
  const int row = slice.at.y / tile_px;
  const bool served = row == column.plate;
  if (!served && !column.stops_at(row)) return false;
  state.score += stop_points;
  if (--slice.floors > 0 && !served) return false;
  slice.state = served ? SliceState::served : SliceState::resting;
  slice.floors = 0;
  state.served += served ? 1 : 0;
  land_riders(state, index);
  return true;
}

bool knocks_loose(const Slice& upper, const Slice& lower) {
  return upper.state == SliceState::falling && lower.state == SliceState::resting &&
         upper.column == lower.column && lower.at.y - upper.at.y == strike_px;
}

}  // namespace

void index_slices(State& state) {
  state.resting_slice = {};
  state.falling = 0;
  state.unserved = 0;
  for (int index = 0; index < state.slices.size(); ++index) {
    const Slice& slice = state.slices[index];
    state.falling += slice.state == SliceState::falling ? 1 : 0;
    state.unserved += slice.state != SliceState::served ? 1 : 0;
    if (slice.state != SliceState::resting) continue;
    assert(point_of(node_at(slice.at)) == slice.at);
    assert(slice.at.x / tile_px + segments <= level_width);
    std::fill_n(&state.resting_slice[node_at(slice.at)], segments, index + 1);
  }
}

void drop_slices(State& state) {
  // Slices never overtake, so only the one listed before a slice can reach it. Nor does one's fall
  // depend on another's, so a single pass gives what three passes in the rules' order would.
  bool changed = false;
  for (int index = 0; index < state.slices.size(); ++index) {
    Slice& slice = state.slices[index];
    if (slice.state == SliceState::falling) {
      fall(state, index);
      changed |= reach_stop(state, index);
    }
    if (index > 0 && knocks_loose(state.slices[index - 1], slice)) {
      start_falling(slice, state.slices[index - 1].floors);
      changed = true;
    }
  }
  if (changed) index_slices(state);
}

void release_slice(State& state, int index) {
  Slice& slice = state.slices[index];
  int riders = 0;
  for (Enemy& enemy : state.enemies) {
    if (!enemy.on_foot() || !slice.carries(enemy.at)) continue;
    enemy.state = EnemyState::riding;
    enemy.slice = static_cast<std::uint8_t>(index);
    enemy.timer = 0;
    ++riders;
  }
  start_falling(slice, floors_by_riders[std::min(riders, riders_counted)]);
  index_slices(state);
}

}  // namespace agon::burger
