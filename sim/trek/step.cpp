#include <algorithm>

#include "sim/trek/combat.h"
#include "sim/trek/roster.h"
#include "sim/trek/sensors.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

constexpr int nowhere = -1;

constexpr auto ship_moves = [] {
  std::array<std::array<Offset, 256>, top_speed + 1> moves;
  for (int speed = 0; speed <= top_speed; ++speed)
    moves[speed] = moves_of(speed * distance_per_speed);
  return moves;
}();

void age(auto& effects, int ticks) {
  if (effects.empty()) return;
  for (auto& effect : effects) ++effect.age;
  effects.erase_if([&](const auto& effect) { return effect.age >= ticks; });
}

// What the later steps need of the actions.
struct Orders {
  Seats shooting;
  Seats blurring;
  ByShip<std::uint8_t> speed;  // of the living
};

void take_orders(State& state, std::span<const Action> actions, Orders& orders) {
  for (const int number : state.alive) {
    Ship& ship = state.ships[number];
    Action action = actions[number];
    if (action.repair) [[unlikely]] {
      action.shields = false;
      action.speed = 0;
      action.weapon = Weapon::hold;
    }
    if (ship.fuel < low_fuel) [[unlikely]] {
      action.cloak = false;
      action.speed = std::min<std::uint8_t>(action.speed, low_fuel_speed);
    }
    if (action.cloak) [[unlikely]] {
      if (!ship.cloak || state.tick % blur_period == 0) orders.blurring.add(number);
      ship.decloak = decloak_ticks + 1;  // upkeep takes one off for this tick
    }
    ship.shields = action.shields;
    ship.cloak = action.cloak;
    ship.repair = action.repair;
    orders.speed[number] = action.speed;
    if (action.weapon != Weapon::hold) orders.shooting.add(number);
  }
}

void turn(Ship& ship, std::uint8_t wanted) {
  if (ship.speed == 0) {
    ship.heading = wanted;
    return;
  }
  const unsigned counter = ship.turn_counter + turn_rate(ship.speed);
  ship.turn_counter = static_cast<std::int16_t>(counter % whole);
  if (ship.heading == wanted) return;
  const auto steps = static_cast<int>(counter / whole);
  ship.heading += std::clamp(turn_between(ship.heading, wanted), -steps, steps);
}

void change_speed(Ship& ship, int wanted) {
  if (ship.speed == wanted && ship.hull == full_hull) return;
  wanted = std::min({wanted, top_speed, 1 + ship.hull / (10 * whole)});
  if (ship.speed == wanted) return;
  const int counter = ship.speed_counter + (ship.speed < wanted ? speed_gain : -speed_loss);
  ship.speed += counter / whole;
  ship.speed_counter = static_cast<std::int16_t>(counter % whole);
}

void move(Ship& ship, std::uint8_t heading, int speed, Torus world, Locator& locator) {
  turn(ship, heading);
  change_speed(ship, speed);
  const Point from = ship.position;
  ship.position = world.moved(from, ship_moves[ship.speed][ship.heading]);
  locator.move(ship.number, from, ship.position);
}

void refuel_and_repair(Ship& ship, bool at_home) {
  int fuel = ship.fuel + (at_home ? fuel_gain_in_orbit : fuel_gain) - fuel_per_speed * ship.speed;
  if (ship.shields) fuel -= shields_fuel;
  if ((ship.reload | ship.decloak) != 0) {  // a cloak keeps `decloak` above 0
    if (ship.cloak) fuel -= cloak_fuel;
    if (ship.reload > 0) --ship.reload;
    if (ship.decloak > 0) --ship.decloak;
  }
  ship.fuel = std::clamp(fuel, 0, full_fuel);
  if (ship.shield + ship.hull == full_shield + full_hull) return;
  int rate = 1;
  if (ship.repair && ship.speed == 0) rate = at_home ? 4 : 2;
  ship.shield = std::min(ship.shield + rate * shield_repair, full_shield);
  if (!ship.shields) ship.hull = std::min(ship.hull + rate * hull_repair, full_hull);
}

int planet_at(const State& state, const Config& config, const Ship& ship) {
  if (ship.speed > orbit_speed) return nowhere;
  for (const int index : state.planet_locator.near(ship.position)) {
    if (config.world.within(ship.position, state.planets[index].position, orbit_range))
      return index;
  }
  return nowhere;
}

bool contested(const State& state, const Config& config, Point planet, int captor) {
  for (const int number : enemies_near(state, config, planet, captor)) {
    const Ship& enemy = state.ships[number];
    if (!enemy.cloak && config.world.within(enemy.position, planet, contest_range)) return true;
  }
  return false;
}

// Refuels and repairs each ship, and counts its time at a planet. Returns those who take theirs.
Seats keep_up_ships(State& state, const Config& config) {
  Seats captors;
  for (const int number : state.alive) {
    Ship& ship = state.ships[number];
    const int index = planet_at(state, config, ship);
    if (index == nowhere) [[likely]] {
      refuel_and_repair(ship, false);
      ship.capture = 0;
      continue;
    }
    const Planet& planet = state.planets[index];
    const bool at_home = planet.owner == config.side_of[number];
    refuel_and_repair(ship, at_home);
    if (at_home || ship.cloak) {
      ship.capture = 0;
    } else if (!contested(state, config, planet.position, number) &&
               ++ship.capture >= config.capture_ticks) {
      captors.add(number);
    }
  }
  return captors;
}

void settle_planets(State& state, const Config& config, Seats captors) {
  for (const int number : captors) {
    Ship& ship = state.ships[number];
    set_owner(state, planet_at(state, config, ship), config.side_of[number]);
    ship.capture = 0;
  }
  if (state.owned_planets.empty() || state.tick % pay_period != 0) return;
  for (const int index : state.owned_planets) {
    add_to_score(state, config, state.planets[index].owner, config.planet_points);
  }
}

void draw_blurs(State& state, Seats blurring) {
  const auto draw = [&] {
    return static_cast<std::int16_t>(state.blur_luck.below(2 * blur_radius + 1) - blur_radius);
  };
  for (const int number : (blurring & state.alive)) {
    state.ships[number].blur_x = draw();
    state.ships[number].blur_y = draw();
  }
}

}  // namespace
}  // namespace agon::trek

namespace agon {

using namespace trek;

template <class Probe>
[[gnu::flatten]] void Trek::step(State& state, const Config& config,
                                 std::span<const Action> actions, Probe& probe) {
  probe.enter(Phase::orders);
  ++state.tick;
  age(state.beams, beam_ticks);
  age(state.explosions, explosion_ticks);
  Orders orders;
  take_orders(state, actions, orders);

  probe.enter(Phase::weapons);
  Combat combat(state, config);
  if (!orders.shooting.empty()) combat.use_weapons(orders.shooting, actions);

  probe.enter(Phase::move);
  for (const int number : state.alive) {
    move(state.ships[number], actions[number].heading, orders.speed[number], config.world,
         state.ship_locator);
  }

  probe.enter(Phase::torpedoes);
  if (!state.armed.empty()) combat.move_torpedoes();

  probe.enter(Phase::damage);
  if (!state.wrecks.empty()) combat.blast_wrecks();
  if (!state.owned_planets.empty() && state.tick % guns_period == 0) combat.fire_planet_guns();
  if (combat.has_casualties()) combat.take_damage();

  probe.enter(Phase::upkeep);
  settle_planets(state, config, keep_up_ships(state, config));
  if (state.alive != state.present) spawn_due_ships(state, config);
  draw_blurs(state, orders.blurring);

  probe.enter(Phase::sensors);
  update_sight(state, config);
}

template void Trek::step(State&, const Config&, std::span<const Action>, NoProbe&);
template void Trek::step(State&, const Config&, std::span<const Action>, PhaseProbe&);

}  // namespace agon
