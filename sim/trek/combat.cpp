#include "sim/trek/combat.h"

#include <algorithm>
#include <cstdlib>

#include "sim/trek/roster.h"

namespace agon::trek {
namespace {

constexpr auto torpedo_moves = moves_of(torpedo_speed);

// Takes the fuel if the ship has it.
bool pay(Ship& ship, int fuel) {
  if (ship.fuel < fuel) return false;
  ship.fuel -= fuel;
  return true;
}

bool triggers(const State& state, const Config& config, Point point, int owner) {
  for (const int number : enemies_near(state, config, point, owner)) {
    if (config.world.within(point, state.ships[number].position, torpedo_trigger)) return true;
  }
  return false;
}

}  // namespace

void Combat::use_weapons(Seats shooting, std::span<const Action> actions) {
  Seats detonating;
  for (const int number : shooting) {
    Ship& ship = state_.ships[number];
    const Action& action = actions[number];
    switch (action.weapon) {
      case Weapon::phaser: fire_phaser(ship, action.aim); break;
      case Weapon::torpedo: launch_torpedo(ship, action.aim); break;
      case Weapon::detonate: detonating.add(number); break;
      case Weapon::self_destruct: self_destructing_.add(number); break;
      case Weapon::hold: break;
    }
  }
  // After all launches, so that it catches the same torpedoes whatever the ship numbers.
  for (const int number : detonating) detonate(state_.ships[number]);
}

void Combat::move_torpedoes() {
  for (const int owner : state_.armed) {
    auto& torpedoes = state_.torpedoes[owner];
    unsigned marked = marked_[owner];
    bool any_spent = false;
    for (Torpedo& torpedo : torpedoes) {
      const bool detonated = (marked & 1) != 0;
      marked >>= 1;
      if (!detonated) {
        torpedo.position = config_.world.moved(torpedo.position, torpedo_moves[torpedo.heading]);
      }
      if (detonated || triggers(state_, config_, torpedo.position, owner)) [[unlikely]] {
        explode(torpedo);
        torpedo.age = torpedo_life;
      }
      any_spent |= ++torpedo.age >= torpedo_life;
    }
    if (!any_spent) continue;
    torpedoes.erase_if([](const Torpedo& torpedo) { return torpedo.age >= torpedo_life; });
    if (torpedoes.empty()) state_.armed.remove(owner);
  }
}

void Combat::blast_wrecks() {
  for (const Wreck& wreck : state_.wrecks) {
    blast(ship_blast, wreck.position, wreck.owner, state_.ship_locator.near(wreck.position),
          Cause::wreck);
  }
  state_.wrecks.clear();
}

void Combat::fire_planet_guns() {
  for (const int index : state_.owned_planets) {
    const Planet& planet = state_.planets[index];
    const Seats near = state_.ship_locator.near(planet.position);
    for (const int number : near.without(config_.members[planet.owner])) {
      if (offset_to(number, planet.position).within(guns_range))
        hurt(number, guns_damage, Cause::planet_guns);
    }
  }
}

void Combat::take_damage() {
  for (const int number : hurt_) {
    Ship& ship = state_.ships[number];
    const int damage = damage_[number] * whole;
    const int absorbed = ship.shields ? std::min(damage, ship.shield) : 0;
    ship.shield -= absorbed;
    ship.hull -= damage - absorbed;
    if (ship.hull > 0) continue;
    destroy_ship(state_, config_, number, ExplosionKind::ship);
    state_.last_deaths[number] = last_blow_[number];
  }
  for (const int number : (self_destructing_ & state_.alive)) {
    destroy_ship(state_, config_, number, ExplosionKind::self_destruct);
    state_.last_deaths[number] = Cause::self_destruct;
  }
}

Offset Combat::offset_to(int ship, Point from) const {
  return config_.world.offset(from, state_.ships[ship].position);
}

void Combat::hurt(int victim, int damage, Cause cause) {
  last_blow_[victim] = cause;
  damage_[victim] = damage + (hurt_.contains(victim) ? damage_[victim] : 0);
  hurt_.add(victim);
}

void Combat::attack(int victim, int damage, int attacker, Cause cause) {
  if (damage <= 0) return;
  hurt(victim, damage, cause);
  if (config_.allies_of(attacker).contains(victim)) return;
  if (!state_.attackers[victim].contains(attacker)) state_.wounds[victim][attacker] = 0;
  state_.attackers[victim].add(attacker);
  add_to_tally(state_.wounds[victim][attacker], damage);
  add_to_tally(state_.damage_dealt[attacker], damage);
}

void Combat::blast(Blast power, Point centre, int owner, Seats ships, Cause cause) {
  for (const int number : ships) {
    const int inside = power.range - offset_to(number, centre).length();
    const int damage = power.damage * inside / (power.range - torpedo_trigger);
    attack(number, std::min(damage, power.damage), owner, cause);
  }
}

void Combat::fire_phaser(Ship& ship, std::uint8_t aim) {
  if (ship.decloak > 0 || ship.reload > 0 || !pay(ship, phaser_fuel)) return;
  ship.reload = phaser_reload;
  Seats hit;
  int nearest = phaser_range;
  for (const int number : enemies_near(state_, config_, ship.position, ship.number)) {
    const Offset offset = offset_to(number, ship.position);
    if (!offset.within(nearest) || offset.along(aim) < 0 ||
        std::abs(offset.across(aim)) / trig_one > phaser_half_width) {
      continue;
    }
    const int distance = offset.length();
    if (distance < nearest) hit = {};
    hit.add(number);
    nearest = distance;
  }
  Beam beam{.position = ship.position, .heading = aim, .owner = ship.number};
  for (const int number : hit) {
    attack(number, phaser_damage(nearest), ship.number, Cause::phaser);
    if (!state_.ships[number].cloak) beam.length = static_cast<std::int16_t>(nearest);
  }
  if (!state_.beams.full()) state_.beams.push_back(beam);
}

void Combat::launch_torpedo(Ship& ship, std::uint8_t aim) {
  auto& torpedoes = state_.torpedoes[ship.number];
  if (ship.decloak > 0 || torpedoes.full() || !pay(ship, torpedo_fuel)) return;
  torpedoes.push_back({ship.position, aim, ship.number});
  state_.armed.add(ship.number);
}

void Combat::detonate(Ship& ship) {
  if (!pay(ship, detonate_fuel)) return;
  for (const int owner : state_.armed.without(config_.allies_of(ship.number))) {
    for (int index = 0; index < state_.torpedoes[owner].size(); ++index) {
      const Point position = state_.torpedoes[owner][index].position;
      if (config_.world.within(ship.position, position, detonate_range))
        marked_[owner] |= 1U << index;
    }
  }
}

void Combat::explode(const Torpedo& torpedo) {
  const Seats enemies = enemies_near(state_, config_, torpedo.position, torpedo.owner);
  blast(torpedo_blast, torpedo.position, torpedo.owner, enemies, Cause::torpedo);
  show_explosion(state_, torpedo.position, ExplosionKind::torpedo, torpedo.owner);
}

}  // namespace agon::trek
