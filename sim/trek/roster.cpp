#include "sim/trek/roster.h"

#include "sim/trek/sensors.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

enum Purpose { for_planets, for_spawns, for_blurs };

constexpr int planet_tries = 1000;
constexpr int spawn_tries = 16;

Point draw_point(Stream& luck, Torus world) {
  const int x = luck.below(world.size);
  const int y = luck.below(world.size);
  return {x, y};
}

Planets draw_planets(Stream luck, const Config& config) {
  Planets planets;
  const auto crowded = [&](Point point) {
    return std::ranges::any_of(planets, [&](const Planet& planet) {
      return config.world.offset(point, planet.position).within(planet_spacing - 1);
    });
  };
  while (planets.size() < config.planets) {
    Point point = draw_point(luck, config.world);
    for (int tries = 1; tries < planet_tries && crowded(point); ++tries) {
      point = draw_point(luck, config.world);
    }
    planets.push_back({point});
  }
  return planets;
}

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

void join(State& state, const Config& config, int number) {
  Player& player = player_to_change(state, number);
  player = {.side = player.side, .present = true, .score = config.teams > 0 ? player.score : 0};
  state.present.add(number);
  state.damage_dealt[number] = 0;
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
  survey(state, config);
}

}  // namespace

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

Maybe<int> joining_number(const Players& players, int next_number) {
  for (int skipped = 0; skipped < players.size(); ++skipped) {
    const int number = (next_number + skipped) % players.size();
    if (!players[number].present) return number;
  }
  return {};
}

}  // namespace agon::trek

namespace agon {

using namespace trek;

Problem Trek::prepare(Config& config, int seats) {
  if (config.teams == 1) {
    return Problem("teams is 1, which leaves no enemy. Set it to 2, 3 or 4, or to 0 for none.");
  }
  if (config.teams > 0 && seats % config.teams != 0 && !config.start_empty) {
    return Problem("teams is ", config.teams, ", but the seat count, ", seats,
                   ", does not split into equal teams. Make it a multiple of ", config.teams, ".");
  }
  const int sized_for = config.sized_for > 0 ? config.sized_for : seats;
  config.seats = seats;
  config.planets = sized_for + spare_planets;
  config.world = {world_base + world_per_ship * sized_for};
  config.members = {};
  for (int seat = 0; seat < seats; ++seat) {
    config.side_of[seat] = static_cast<std::uint8_t>(config.teams > 0 ? seat % config.teams : seat);
    config.members[config.side_of[seat]].add(seat);
  }
  return {};
}

void Trek::reset(State& state, const Config& config, Seed seed) {
  clear_world(state, config, draw_planets(Stream(seed, for_planets), config));
  state.spawn_luck = Stream(seed, for_spawns);
  state.blur_luck = Stream(seed, for_blurs);
  for (int seat = 0; seat < config.seats; ++seat) {
    state.players.push_back({.side = config.side_of[seat]});
    if (!config.start_empty) join(state, config, seat);
  }
  spawn_due_ships(state, config);
  survey(state, config);
}

Problem Trek::apply(State& state, const Config& config, const Event& event) {
  if (event.kind == EventKind::leave) {
    if (event.ship >= config.seats || !state.present.contains(event.ship)) {
      return Problem("ship ", event.ship, " cannot leave, since it is not in the game.");
    }
    leave(state, config, event.ship);
    return {};
  }
  const Maybe<int> number = joining_number(state.players, state.next_number);
  if (!number) return Problem("the game is full. Join when a ship has left.");
  if (event.ship != *number) {
    return Problem("ship ", event.ship, " cannot join: the next number to give out is ", *number,
                   ".");
  }
  join(state, config, *number);
  survey(state, config);
  return {};
}

void Trek::forfeit(State& state, const Config& config, int seat) {
  if (state.present.contains(seat)) leave(state, config, seat);
}

Outcome Trek::outcome(const State& state, const Config& config, int seat) {
  const int score = state.players[seat].score;
  std::int64_t kills = 0;
  std::int64_t damage = 0;
  for (const int member : config.allies_of(seat)) {
    kills += state.players[member].kills;
    damage += state.damage_dealt[member];
  }
  return {score, {score, kills, damage}};
}

}  // namespace agon
