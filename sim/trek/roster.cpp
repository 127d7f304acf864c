#include "sim/trek/roster.h"

#include "sim/trek/sensors.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

constexpr int spawn_tries = 16;

int distance_to_nearest(const State& state, const Config& config, Point point, Seats ships) {
  std::int64_t least = std::int64_t{max_world} * max_world;
  for (const int number : ships) {
    least = std::min(least, config.world.offset(point, state.ships[number].position).squared());
  }
  return static_cast<int>(square_root(least));
}

void spawn(State& state, const Config& config, std::uint8_t number) {
  const Seats enemies = state.alive.without(config.allies_of(number));
  Ship ship{.number = number};
  int most_room = -1;
  for (int tries = 0; tries < spawn_tries; ++tries) {
    const Point point = draw_point(state.spawn_luck, config.world);
    const int room = distance_to_nearest(state, config, point, enemies);
    if (room > most_room) {
      most_room = room;
      ship.position = point;
    }
  }
  ship.heading = static_cast<std::uint8_t>(state.spawn_luck.below(256));
  add_ship(state, ship);
}

void pay_for_kill(State& state, const Config& config, int victim) {
  Seats killers;
  int most = 0;
  for (const int attacker : state.attackers[victim]) {
    const int damage = state.wounds[victim][attacker];
    if (damage > most) killers = {};
    if (damage >= most) killers.add(attacker);
    most = std::max(most, damage);
  }
  for (const int killer : killers) {
    add_to_tally(player_to_change(state, killer).kills, 1);
    add_to_score(state, config, config.side_of[killer], config.kill_points / killers.size());
  }
}

}  // namespace

Point draw_point(Stream& luck, Torus world) {
  const int x = luck.below(world.size);
  const int y = luck.below(world.size);
  return {x, y};
}

void clear_world(State& state, const Config& config, const Planets& planets) {
  state = {};
  state.planets = planets;
  state.ship_locator = Locator(config.world, std::max(config.ship_sensors, phaser_range));
  state.planet_locator = Locator(config.world, std::max(config.planet_sensors, orbit_range));
  for (int index = 0; index < planets.size(); ++index) {
    state.planet_locator.toggle(index, planets[index].position);
    set_owner(state, index, planets[index].owner);
  }
}

void add_ship(State& state, const Ship& ship) {
  state.ships[ship.number] = ship;
  state.alive.add(ship.number);
  player_to_change(state, ship.number).alive = true;
  state.ship_locator.toggle(ship.number, ship.position);
}

void destroy_ship(State& state, const Config& config, int number, ExplosionKind kind) {
  const Ship& ship = state.ships[number];
  state.alive.remove(number);
  player_to_change(state, number).alive = false;
  state.ship_locator.toggle(number, ship.position);
  state.due[number] = state.tick + config.respawn_ticks;
  add_to_tally(player_to_change(state, number).deaths, 1);
  pay_for_kill(state, config, number);
  state.attackers[number] = {};
  if (kind == ExplosionKind::ship) state.wrecks.push_back({ship.position, ship.number});
  show_explosion(state, ship.position, kind, number);
}

void spawn_due_ships(State& state, const Config& config) {
  FixedVector<std::uint8_t, max_ships> due;
  for (const int number : state.present.without(state.alive)) {
    if (state.due[number] <= state.tick) due.push_back(static_cast<std::uint8_t>(number));
  }
  state.spawn_luck.shuffle(due);
  for (const std::uint8_t number : due) spawn(state, config, number);
}

void join(State& state, const Config& config, int number) {
  Player& player = player_to_change(state, number);
  player = {.side = player.side, .present = true, .score = config.teams > 0 ? player.score : 0};
  state.present.add(number);
  state.damage_dealt[number] = 0;
  state.last_deaths[number] = Cause::none;
  state.due[number] = state.tick;
  state.next_number = (number + 1) % config.seats;
}

// Nothing stays that could earn points for the next ship to get this number.
void leave(State& state, const Config& config, int number) {
  if (state.alive.contains(number)) {
    destroy_ship(state, config, number, ExplosionKind::self_destruct);
  }
  state.present.remove(number);
  player_to_change(state, number).present = false;
  state.armed.remove(number);
  state.torpedoes[number].clear();
  state.wrecks.erase_if([&](const Wreck& wreck) { return wreck.owner == number; });
  for (Seats& attackers : state.attackers) attackers.remove(number);
  for (const int planet : state.owned_planets) {
    if (config.teams == 0 && state.planets[planet].owner == number)
      set_owner(state, planet, neutral);
  }
  update_sight(state, config);
}

Maybe<int> joining_number(const Players& players, int next_number) {
  for (int skipped = 0; skipped < players.size(); ++skipped) {
    const int number = (next_number + skipped) % players.size();
    if (!players[number].present) return number;
  }
  return {};
}

}  // namespace agon::trek
