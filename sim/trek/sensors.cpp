#include "sim/trek/sensors.h"

#include <algorithm>

#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

// The sides that see a thing of `owner`'s at a point, its own among them.
inline Seats watchers(const State& state, const Config& config, Point point, int owner,
                      int farthest = max_world) {
  Seats sides;
  sides.add(config.side_of[owner]);
  for (const int number : state.ship_locator.near(point).without(config.allies_of(owner))) {
    const Offset offset = config.world.offset(state.ships[number].position, point);
    if (offset.within(std::min(config.ship_sensors, farthest))) sides.add(config.side_of[number]);
  }
  for (const int index : state.planet_locator.near(point)) {
    const Planet& planet = state.planets[index];
    if (planet.owner == neutral) continue;
    const Offset offset = config.world.offset(planet.position, point);
    if (offset.within(std::min(config.planet_sensors, farthest))) sides.add(planet.owner);
  }
  return sides;
}

constexpr int in_tens(int thousandths) { return thousandths / (10 * whole) * (10 * whole); }

void show_ships(const State& state, const Config& config, int seat, View& view) {
  const Seats allies = config.allies_of(seat);
  view.allies.clear();
  view.enemies.clear();
  view.blurs.clear();
  for (const int number : state.alive& allies) {
    if (number != seat) view.allies.push_back(state.ships[number]);
  }
  for (const int number : state.sight[config.side_of[seat]].ships.without(allies)) {
    const Ship& ship = state.ships[number];
    if (ship.cloak) {
      view.blurs.push_back(config.world.moved(ship.position, {ship.blur_x, ship.blur_y}));
    } else {
      view.enemies.push_back({ship.position, in_tens(ship.shield), in_tens(ship.hull), ship.number,
                              ship.heading, ship.speed, ship.shields});
    }
  }
  // In ship order, the list would tell whose each blur is.
  if (view.blurs.size() > 1) std::ranges::sort(view.blurs);
}

void show_torpedoes(const State& state, const Config& config, int side, View& view) {
  const Seats allies = config.members[side];
  view.torpedoes.clear();
  view.enemy_torpedoes.clear();
  for (const int owner : state.armed& allies) {
    for (const Torpedo& torpedo : state.torpedoes[owner]) view.torpedoes.push_back(torpedo);
  }
  for (const int owner : state.sight[side].torpedo_owners.without(allies)) {
    for (int index = 0; index < state.torpedoes[owner].size(); ++index) {
      if (!state.torpedo_watchers[owner][index].contains(side)) continue;
      const Torpedo& torpedo = state.torpedoes[owner][index];
      view.enemy_torpedoes.push_back({torpedo.position, torpedo.heading, torpedo.owner});
    }
  }
}

void show_effects(const State& state, const Config& config, int side, View& view) {
  view.beams.clear();
  view.explosions.clear();
  for (int index = 0; index < state.beams.size(); ++index) {
    if (!state.beam_watchers[index].contains(side)) continue;
    Beam& beam = view.beams.push_back(state.beams[index]);
    // A short beam would give away a ship that is out of sight.
    const Point end = config.world.moved(beam.position, beam.span());
    if (!watchers(state, config, end, beam.owner).contains(side)) beam.length = phaser_range;
  }
  for (int index = 0; index < state.explosions.size(); ++index) {
    if (state.explosion_watchers[index].contains(side)) {
      view.explosions.push_back(state.explosions[index]);
    }
  }
}

}  // namespace

void survey(State& state, const Config& config) {
  for (int side = 0; side < config.seats; ++side) state.sight[side] = {};
  for (const int number : state.alive) {
    const Ship& ship = state.ships[number];
    const int farthest = ship.cloak ? config.cloak_sensors : max_world;
    for (const int side : watchers(state, config, ship.position, number, farthest)) {
      state.sight[side].ships.add(number);
    }
  }
  for (const int owner : state.armed) {
    Seats of_any;
    for (int index = 0; index < state.torpedoes[owner].size(); ++index) {
      const Seats sides = watchers(state, config, state.torpedoes[owner][index].position, owner);
      state.torpedo_watchers[owner][index] = sides;
      of_any = of_any | sides;
    }
    for (const int side : of_any) state.sight[side].torpedo_owners.add(owner);
  }
  for (int index = 0; index < state.beams.size(); ++index) {
    const Beam& beam = state.beams[index];
    state.beam_watchers[index] = watchers(state, config, beam.position, beam.owner);
  }
  for (int index = 0; index < state.explosions.size(); ++index) {
    const Explosion& explosion = state.explosions[index];
    state.explosion_watchers[index] = watchers(state, config, explosion.position, explosion.owner);
  }
}

}  // namespace agon::trek

namespace agon {

using namespace trek;

const View& Trek::view(const State& state, const Config& config, int seat, View& scratch) {
  scratch.tick = state.tick;
  scratch.size = config.world.size;
  scratch.seat = seat;
  const bool waiting = state.present.without(state.alive).contains(seat);
  scratch.respawn_in = waiting ? std::max(state.due[seat] - state.tick, 1) : 0;
  scratch.me.present = state.alive.contains(seat);
  scratch.me.value = scratch.me.present ? state.ships[seat] : Ship{};
  copy_items(state.planets, scratch.planets);
  copy_items(state.players, scratch.players);
  show_ships(state, config, seat, scratch);
  show_torpedoes(state, config, config.side_of[seat], scratch);
  show_effects(state, config, config.side_of[seat], scratch);
  return scratch;
}

}  // namespace agon
