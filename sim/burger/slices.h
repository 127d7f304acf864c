#pragma once

#include <utility>

#include "sim/burger/state.h"

namespace agon::burger {

void index_slices(State& state);

// Moves the falling slices, crushes what they hit, lands them and starts those that they reach.
void drop_slices(State& state);

// Starts a fully pressed slice on its fall, with the enemies that stand on it.
void release_slice(State& state, int index);

inline void press_slice(State& state) {
  const Point reach = moved(state.chef.at, Way::right, press_reach);
  const int index = state.resting_slice[node_at(reach)] - 1;
  if (index < 0 || reach.y % tile_px != 0 || reach.x % tile_px > 2 * press_reach) return;
  Slice& slice = state.slices[index];
  assert(slice.state == SliceState::resting && slice.at.y == reach.y);
  if (std::exchange(slice.pressed[(reach.x - slice.at.x) / tile_px], true)) return;
  if (slice.pressed_count() == segments) release_slice(state, index);
}

}  // namespace agon::burger
