#include "sim/burger/enemies.h"

namespace agon::burger {
namespace {

Point draw_door(const Level& level, Point chef, Stream& luck) {
  const auto distance = [&](Tile door) { return manhattan(point_of(door), chef); };
  auto clear = level.doors;
  clear.erase_if([&](Tile door) { return distance(door) < door_clearance; });
  if (clear.empty()) return point_of(*std::ranges::max_element(level.doors, {}, distance));
  return point_of(clear[luck.below(clear.size())]);
}

}  // namespace

Enemy enemy_in_slot(const Config& config, int slot) {
  constexpr std::array kinds{EnemyKind::egg, EnemyKind::sausage, EnemyKind::pickle};
  Enemy enemy;
  enemy.kind = kinds[config.versus && slot > 0 ? 2 - slot % 2 : slot % 3];
  enemy.steered = config.versus && slot == 0;
  send_away(enemy, 40 * (slot + 1));
  return enemy;
}

void send_away(Enemy& enemy, int ticks) {
  enemy.state = EnemyState::away;
  enemy.slice = {};
  enemy.timer = static_cast<std::int16_t>(ticks);
}

int draw_recovery(Stream& luck) { return recovery_ticks + luck.below(10); }

void activate(const Level& level, Enemy& enemy, Point chef, Stream& luck) {
  if (enemy.state == EnemyState::away) {
    enemy.at = draw_door(level, chef, luck);
    enemy.facing = Way::up;
    enemy.crushed = false;
  }
  enemy.state = EnemyState::active;
}

void spread_pepper(State& state) {
  for (int slot = 0; slot < state.enemies.size(); ++slot) {
    Enemy& enemy = state.enemies[slot];
    if (enemy.state == EnemyState::active && near(enemy.at, state.cloud->at, cloud_reach)) {
      enemy.state = EnemyState::stunned;
      enemy.timer = static_cast<std::int16_t>(draw_recovery(state.luck.enemies[slot]));
    }
  }
  if (--state.cloud->timer == 0) state.cloud = {};
}

bool chef_is_caught(const Kitchen& kitchen) {
  return std::ranges::any_of(kitchen.enemies, [&](const Enemy& enemy) {
    return enemy.state == EnemyState::active && near(enemy.at, kitchen.chef.at, touch_reach);
  });
}

}  // namespace agon::burger
