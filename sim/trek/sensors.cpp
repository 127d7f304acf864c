#include "sim/trek/sensors.h"

#include "sim/core/hash.h"

namespace agon::trek {
namespace {

// The sides whose planets see a point.
Seats planets_watching(const State& state, const Config& config, Point point, int range) {
  Seats sides;
  for (const int index : state.planet_locator.near(point) & state.owned_planets) {
    const Planet& planet = state.planets[index];
    if (config.world.within(planet.position, point, range)) sides.add(planet.owner);
  }
  return sides;
}

// The sides that see a thing of one side's at a point, but for that side itself.
Seats enemies_watching(const State& state, const Config& config, Point point, int side) {
  Seats sides;
  for (const int number : state.ship_locator.near(point).without(config.members[side])) {
    const bool sees =
        config.world.gap(state.ships[number].position, point).within(config.ship_sensors);
    sides.bits |= static_cast<std::uint32_t>(sees) << config.side_of[number];
  }
  if (state.owned_planets.empty()) return sides;
  sides = sides | planets_watching(state, config, point, config.planet_sensors);
  sides.remove(side);
  return sides;
}

int range_against(const Ship& ship, const Config& config, int sensors) {
  return ship.cloak ? std::min(sensors, config.cloak_sensors) : sensors;
}

void show_ship(State& state, int side, int number) {
  state.sight[side].ships.add(number);
  state.watching.add(side);
}

// Each pair of enemies is measured once.
void sight_ships(State& state, const Config& config) {
  Seats others = state.alive;
  for (const int first : state.alive) {
    others.remove(first);
    if (others.empty()) return;
    const Ship& ship = state.ships[first];
    const Seats near = state.ship_locator.near(ship.position) & others;
    for (const int second : near.without(config.allies_of(first))) {
      const Ship& other = state.ships[second];
      const Offset gap = config.world.gap(ship.position, other.position);
      if (gap.within(range_against(other, config, config.ship_sensors))) {
        show_ship(state, config.side_of[first], second);
      }
      if (gap.within(range_against(ship, config, config.ship_sensors))) {
        show_ship(state, config.side_of[second], first);
      }
    }
  }
}

void sight_from_planets(State& state, const Config& config) {
  if (state.owned_planets.empty()) return;
  for (const int number : state.alive) {
    const Ship& ship = state.ships[number];
    const int range = range_against(ship, config, config.planet_sensors);
    for (const int side : planets_watching(state, config, ship.position, range)) {
      if (side != config.side_of[number]) show_ship(state, side, number);
    }
  }
}

void sight_torpedoes(State& state, const Config& config) {
  for (const int owner : state.armed) {
    Seats* watchers = state.torpedo_watchers[owner].data();
    Seats of_any;
    for (const Torpedo& torpedo : state.torpedoes[owner]) {
      *watchers = enemies_watching(state, config, torpedo.position, config.side_of[owner]);
      of_any = of_any | *watchers++;
    }
    for (const int side : of_any) state.sight[side].torpedo_owners.add(owner);
    state.watching = state.watching | of_any;
  }
}

void sight_effects(State& state, const Config& config, const auto& effects, auto& watchers) {
  for (int index = 0; index < effects.size(); ++index) {
    watchers[index] = audience(state, config, effects[index].position, effects[index].owner);
    state.watching = state.watching | watchers[index];
  }
}

[[gnu::noinline]] std::uint64_t hash_public(const State& state) {
  Hasher hasher;
  hasher.add(state.players);
  hasher.add(state.planets);
  return hasher.hash() | 1;
}

}  // namespace

[[gnu::noinline]] Seats audience(const State& state, const Config& config, Point point, int owner) {
  Seats sides = enemies_watching(state, config, point, config.side_of[owner]);
  sides.add(config.side_of[owner]);
  return sides;
}

[[gnu::flatten]] void update_sight(State& state, const Config& config) {
  if (state.public_hash == 0) state.public_hash = hash_public(state);
  for (const int side : state.watching) state.sight[side] = {};
  state.watching = {};
  sight_ships(state, config);
  sight_from_planets(state, config);
  sight_torpedoes(state, config);
  sight_effects(state, config, state.beams, state.beam_watchers);
  sight_effects(state, config, state.explosions, state.explosion_watchers);
}

}  // namespace agon::trek
