#include "games/trek/bots/captain.h"

#include "games/trek/bots/piloting.h"

namespace agon::trek {
namespace {

constexpr int engage_range = 7000;
constexpr int phaser_within = 3000;

int strength(const auto& ship) { return (ship.shield + ship.hull) / whole; }

Offset times(Offset offset, int factor) { return {offset.x * factor, offset.y * factor}; }

// Where a torpedo fired now would meet a ship that holds its course.
Offset intercept(Offset offset, const Contact& ship) {
  Offset meeting = offset;
  for (int round = 0; round < 4; ++round) {
    meeting = offset + times(velocity(ship), meeting.length() / torpedo_speed);
  }
  return meeting;
}

// The torpedo that will hit first if the ship holds its course, or null.
const EnemyTorpedo* first_threat(const View& view) {
  const Offset backwards = Offset::towards(view.me->heading, -view.me->speed * distance_per_speed);
  return nearest(view, view.enemy_torpedoes, [&](const EnemyTorpedo& torpedo) {
    const Offset offset = offset_to(view, torpedo.position);
    const Offset closing = Offset::towards(torpedo.heading, torpedo_speed) + backwards;
    const int ticks =
        -(offset.x * closing.x + offset.y * closing.y) / static_cast<int>(closing.squared());
    return ticks >= 0 && ticks < 30 &&
           (offset + times(closing, ticks)).within(torpedo_trigger + 150);
  });
}

// Crosses the torpedo's path, away from it.
Action sidestep(const View& view, const EnemyTorpedo& torpedo) {
  const Ship& me = *view.me;
  const Offset offset = offset_to(view, torpedo.position);
  const int ticks = offset.length() / torpedo_speed;
  const Offset drift = Offset::towards(me.heading, me.speed * distance_per_speed * ticks / 2);
  const bool to_its_right = drift.across(torpedo.heading) > offset.across(torpedo.heading);
  return steer(me, torpedo.heading + (to_its_right ? 64 : -64), 6);
}

// The nearest planet to take that is not the nearest for a nearer ally.
const Planet* planet_to_take(const View& view) {
  const Torus world{view.size};
  const Planet* unclaimed = nearest(view, view.planets, [&](const Planet& planet) {
    const std::int64_t mine = offset_to(view, planet.position).squared();
    return planet.owner != my_side(view) &&
           std::ranges::none_of(view.allies, [&](const Ship& ally) {
             return world.offset(ally.position, planet.position).squared() < mine;
           });
  });
  return unclaimed != nullptr ? unclaimed : nearest_planet_to_take(view);
}

bool under_guns(const View& view) {
  return std::ranges::any_of(view.planets, [&](const Planet& planet) {
    return planet.owner != neutral && planet.owner != my_side(view) &&
           offset_to(view, planet.position).within(guns_range + 200);
  });
}

// Goes home if that is near, or else stops where it is safe.
Action rest(const View& view) {
  const Ship& me = *view.me;
  const Planet* home = nearest_home(view);
  const bool near_home = home != nullptr && offset_to(view, home->position).within(8000);
  Action action = near_home ? fly_to(view, *home, 7) : steer(me, me.heading, 0);
  if (!near_home && under_guns(view)) action.speed = 5;
  action.repair = action.speed == 0;
  return action;
}

void choose_weapon(const View& view, const Contact& enemy, Action& action) {
  const Offset offset = offset_to(view, enemy.position);
  if (offset.within(phaser_within) && can_fire_phaser(*view.me)) {
    action.weapon = Weapon::phaser;
    action.aim = heading_of(offset);
    return;
  }
  const Offset meeting = intercept(offset, enemy);
  const int range = enemy.speed <= orbit_speed ? 5000 : 3500;
  if (meeting.within(range) && view.me->fuel > 1500 && can_launch_torpedo(view)) {
    action.weapon = Weapon::torpedo;
    action.aim = heading_of(meeting);
  }
}

}  // namespace

Action Captain::navigate(const View& view, const Contact* enemy) {
  const Ship& me = *view.me;
  if (strength(me) < 90 || me.fuel < 1200) recovering_ = true;
  if (strength(me) > 150 && me.fuel > 5000) recovering_ = false;

  if (enemy != nullptr) {
    const Offset offset = offset_to(view, enemy->position);
    const bool has_the_edge = strength(me) > strength(*enemy) + 40 && me.fuel > 1500;
    if (has_the_edge || (!recovering_ && me.fuel > 3000)) {
      // Nearer than this, its death would blast the victor.
      return steer(me, heading_of(offset), offset.within(2500) ? 2 : 6);
    }
    return steer(me, heading_of(offset) + 128, 8);
  }
  const Planet* planet = planet_to_take(view);
  if (recovering_ || planet == nullptr) return rest(view);
  return fly_to(view, *planet, me.fuel > 6000 ? top_speed : 6);
}

Action Captain::play(const View& view) {
  const Contact* enemy = nearest_enemy(view, engage_range);
  Action action = navigate(view, enemy);
  const EnemyTorpedo* threat = first_threat(view);
  if (threat != nullptr) action = sidestep(view, *threat);
  if (enemy != nullptr) choose_weapon(view, *enemy, action);
  // The hull mends only while the shields are down.
  action.shields = enemy != nullptr || threat != nullptr || !view.blurs.empty() || under_guns(view);
  return action;
}

}  // namespace agon::trek
