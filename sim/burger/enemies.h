#pragma once

#include "sim/burger/walking.h"

namespace agon::burger {

// Who fills a slot, before it first enters.
Enemy enemy_in_slot(const Config& config, int slot);

void send_away(Enemy& enemy, int ticks);
int draw_recovery(Stream& luck);

// Lets an enemy whose timer has run out wake, or enter by a door.
void activate(const Level& level, Enemy& enemy, Point chef, Stream& luck);

// Stuns the enemies in the cloud, which then ages.
void spread_pepper(State& state);

// `chef` is where he stood at the start of the tick. Returns whether an active enemy now touches
// him; later steps of the tick can only stop that.
[[gnu::always_inline]] inline bool move_enemies(State& state, Point chef, Way egg_way) {
  const Point chef_now = state.chef.at;
  bool touching = false;
  Stream* luck = state.luck.enemies.begin();
  for (Enemy& enemy : state.enemies) {
    Stream& own_luck = *luck++;
    if (enemy.state != EnemyState::active) {
      if (enemy.state == EnemyState::riding || --enemy.timer > 0) continue;
      activate(state.level, enemy, chef, own_luck);
    } else if (enemy.steered) {
      steer(state.level, enemy, egg_way);
    } else {
      roam(state.level, enemy, chef, own_luck);
    }
    touching |= near(enemy.at, chef_now, touch_reach);
  }
  return touching;
}

bool chef_is_caught(const Kitchen& kitchen);

}  // namespace agon::burger
