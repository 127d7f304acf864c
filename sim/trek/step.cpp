#include <algorithm>

#include "sim/trek/roster.h"
#include "sim/trek/sensors.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

constexpr int nowhere = -1;

using ByHeading = std::array<Offset, 256>;

constexpr ByHeading moves_of(int distance) {
  ByHeading moves;
  for (int heading = 0; heading < 256; ++heading)
    moves[heading] = Offset::towards(heading, distance);
  return moves;
}

constexpr ByHeading torpedo_moves = moves_of(torpedo_speed);
constexpr auto ship_moves = [] {
  std::array<ByHeading, top_speed + 1> moves;
  for (int speed = 0; speed <= top_speed; ++speed)
    moves[speed] = moves_of(speed * distance_per_speed);
  return moves;
}();

// Takes the fuel if the ship has it.
bool pay(Ship& ship, int fuel) {
  if (ship.fuel < fuel) return false;
  ship.fuel -= fuel;
  return true;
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
  if (ship.hull < full_hull) wanted = std::min(wanted, 1 + ship.hull / (10 * whole));
  if (ship.speed == wanted) return;
  const int counter = ship.speed_counter + (ship.speed < wanted ? speed_gain : -speed_loss);
  ship.speed += counter / whole;
  ship.speed_counter = static_cast<std::int16_t>(counter % whole);
}

void age(auto& effects, int ticks) {
  if (effects.empty()) return;
  for (auto& effect : effects) ++effect.age;
  effects.erase_if([&](const auto& effect) { return effect.age >= ticks; });
}

// The steps of one tick, and what they pass on to each other.
class Tick {
 public:
  Tick(State& state, const Config& config, std::span<const Action> actions)
      : state_(state), config_(config), world_(config.world), actions_(actions) {}

  void take_orders() {
    for (const int number : state_.alive) {
      Ship& ship = state_.ships[number];
      const Action& action = actions_[number];
      const bool fuelled = ship.fuel >= low_fuel;
      const bool cloak = action.cloak && fuelled;
      if (cloak) {
        if (!ship.cloak || state_.tick % blur_period == 0) blurring_.add(number);
        ship.decloak = decloak_ticks + 1;  // upkeep takes one off for this tick
      }
      ship.cloak = cloak;
      ship.repair = action.repair;
      ship.shields = action.shields && !action.repair;
      const int fastest = fuelled ? top_speed : low_fuel_speed;
      wanted_speed_[number] = action.repair ? 0 : std::min<int>(action.speed, fastest);
      if (action.weapon != Weapon::hold && !action.repair) shooting_.add(number);
    }
  }

  void use_weapons() {
    Seats detonating;
    for (const int number : shooting_) {
      Ship& ship = state_.ships[number];
      const Action& action = actions_[number];
      switch (action.weapon) {
        case Weapon::phaser: fire_phaser(ship, action.aim); break;
        case Weapon::torpedo: launch_torpedo(ship, action.aim); break;
        case Weapon::detonate: detonating.add(number); break;
        case Weapon::self_destruct: self_destructing_.add(number); break;
        case Weapon::hold: break;
      }
    }
    // After all launches, so that ship numbers make no difference.
    for (const int number : detonating) detonate(state_.ships[number]);
  }

  void move_ships() {
    for (const int number : state_.alive) {
      Ship& ship = state_.ships[number];
      turn(ship, actions_[number].heading);
      change_speed(ship, wanted_speed_[number]);
      const Point from = ship.position;
      const Point to = world_.moved(from, ship_moves[ship.speed][ship.heading]);
      ship.position = to;
      state_.ship_locator.move(number, from, to);
    }
  }

  void move_torpedoes() {
    for (const int owner : state_.armed) {
      auto& torpedoes = state_.torpedoes[owner];
      int kept = 0;
      for (int index = 0; index < torpedoes.size(); ++index) {
        if (!flies_on(torpedoes[index], (marked_[owner] >> index & 1) != 0)) continue;
        if (kept != index) torpedoes[kept] = torpedoes[index];
        ++kept;
      }
      torpedoes.resize_for_overwrite(kept);
      if (kept == 0) state_.armed.remove(owner);
    }
  }

  void blast_wrecks() {
    for (const Wreck& wreck : state_.wrecks) {
      blast(ship_blast, wreck.position, wreck.owner, state_.ship_locator.near(wreck.position));
    }
    state_.wrecks.clear();
  }

  void fire_planet_guns() {
    if (state_.tick % guns_period != 0) return;
    for (const int number : state_.alive) {
      const Point position = state_.ships[number].position;
      for (const int index : state_.planet_locator.near(position) & state_.owned_planets) {
        const Planet& planet = state_.planets[index];
        if (planet.owner == config_.side_of[number]) continue;
        if (world_.within(planet.position, position, guns_range)) hurt(number, guns_damage);
      }
    }
  }

  void take_damage() {
    for (const int number : hurt_) {
      Ship& ship = state_.ships[number];
      const int damage = damage_[number] * whole;
      const int absorbed = ship.shields ? std::min(damage, ship.shield) : 0;
      ship.shield -= absorbed;
      ship.hull -= damage - absorbed;
      if (ship.hull <= 0) destroy_ship(state_, config_, number, ExplosionKind::ship);
    }
    for (const int number : self_destructing_& state_.alive) {
      destroy_ship(state_, config_, number, ExplosionKind::self_destruct);
    }
  }

  // Refuels and repairs each ship, and counts its time at a planet to be taken.
  void keep_up_ships() {
    for (const int number : state_.alive) {
      Ship& ship = state_.ships[number];
      const int planet = planet_at(ship);
      const bool at_home =
          planet != nowhere && state_.planets[planet].owner == config_.side_of[number];
      refuel_and_repair(ship, at_home);
      if (planet == nowhere || at_home || ship.cloak) {
        ship.capture = 0;
      } else if (!contested(state_.planets[planet], number) &&
                 ++ship.capture >= config_.capture_ticks) {
        captors_.add(number);
      }
    }
  }

  void settle_planets() {
    for (const int number : captors_) {
      Ship& ship = state_.ships[number];
      set_owner(state_, planet_at(ship), config_.side_of[number]);
      ship.capture = 0;
    }
    if (state_.tick % pay_period != 0) return;
    for (const int index : state_.owned_planets) {
      add_to_score(state_, config_, state_.planets[index].owner, config_.planet_points);
    }
  }

  void draw_blurs() {
    const auto draw = [&] {
      return static_cast<std::int16_t>(state_.blur_luck.below(2 * blur_radius + 1) - blur_radius);
    };
    for (const int number : blurring_) {
      Ship& ship = state_.ships[number];
      if (!state_.alive.contains(number)) continue;
      ship.blur_x = draw();
      ship.blur_y = draw();
    }
  }

 private:
  [[nodiscard]] Seats enemies_near(Point point, int of_ship) const {
    return state_.ship_locator.near(point).without(config_.allies_of(of_ship));
  }
  [[nodiscard]] Offset offset_to(int ship, Point from) const {
    return world_.offset(from, state_.ships[ship].position);
  }

  [[nodiscard]] bool within(int ship, Point point, int range) const {
    return world_.within(point, state_.ships[ship].position, range);
  }

  void hurt(int victim, int damage) {
    damage_[victim] = damage + (hurt_.contains(victim) ? damage_[victim] : 0);
    hurt_.add(victim);
  }

  void attack(int victim, int damage, int attacker) {
    if (damage <= 0) return;
    hurt(victim, damage);
    if (config_.allies_of(attacker).contains(victim)) return;
    if (!state_.attackers[victim].contains(attacker)) state_.wounds[victim][attacker] = 0;
    state_.attackers[victim].add(attacker);
    add_to_tally(state_.wounds[victim][attacker], damage);
    add_to_tally(state_.damage_dealt[attacker], damage);
  }

  void blast(Blast power, Point centre, int owner, Seats ships) {
    for (const int number : ships) {
      const int inside = power.range - offset_to(number, centre).length();
      const int damage = power.damage * inside / (power.range - torpedo_trigger);
      attack(number, std::min(damage, power.damage), owner);
    }
  }

  void fire_phaser(Ship& ship, std::uint8_t aim) {
    if (ship.decloak > 0 || ship.reload > 0 || !pay(ship, phaser_fuel)) return;
    ship.reload = phaser_reload;
    Seats hit;
    int nearest = phaser_range;
    for (const int number : enemies_near(ship.position, ship.number)) {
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
      attack(number, phaser_damage(nearest), ship.number);
      if (!state_.ships[number].cloak) beam.length = static_cast<std::int16_t>(nearest);
    }
    if (!state_.beams.full()) state_.beams.push_back(beam);
  }

  void launch_torpedo(Ship& ship, std::uint8_t aim) {
    auto& torpedoes = state_.torpedoes[ship.number];
    if (ship.decloak > 0 || torpedoes.full() || !pay(ship, torpedo_fuel)) return;
    torpedoes.push_back({ship.position, aim, ship.number});
    state_.armed.add(ship.number);
  }

  void detonate(Ship& ship) {
    if (!pay(ship, detonate_fuel)) return;
    for (const int owner : state_.armed.without(config_.allies_of(ship.number))) {
      for (int index = 0; index < state_.torpedoes[owner].size(); ++index) {
        const Point position = state_.torpedoes[owner][index].position;
        if (world_.within(ship.position, position, detonate_range)) marked_[owner] |= 1U << index;
      }
    }
  }

  bool flies_on(Torpedo& torpedo, bool marked) {
    Point position = torpedo.position;
    if (!marked) position = world_.moved(position, torpedo_moves[torpedo.heading]);
    const Seats enemies = enemies_near(position, torpedo.owner);
    bool explodes = marked;
    for (const int number : enemies) explodes |= within(number, position, torpedo_trigger);
    if (explodes) [[unlikely]] {
      blast(torpedo_blast, position, torpedo.owner, enemies);
      show_explosion(state_, position, ExplosionKind::torpedo, torpedo.owner);
      return false;
    }
    torpedo.position = position;
    return ++torpedo.age < torpedo_life;
  }

  [[nodiscard]] int planet_at(const Ship& ship) const {
    if (ship.speed > orbit_speed) return nowhere;
    for (const int index : state_.planet_locator.near(ship.position)) {
      if (world_.within(ship.position, state_.planets[index].position, orbit_range)) return index;
    }
    return nowhere;
  }

  [[nodiscard]] bool contested(const Planet& planet, int captor) const {
    for (const int number : enemies_near(planet.position, captor)) {
      if (state_.ships[number].cloak) continue;
      if (within(number, planet.position, contest_range)) return true;
    }
    return false;
  }

  static void refuel_and_repair(Ship& ship, bool at_home) {
    const int spent = fuel_per_speed * ship.speed + (ship.shields ? shields_fuel : 0) +
                      (ship.cloak ? cloak_fuel : 0);
    const int gained = at_home ? fuel_gain_in_orbit : fuel_gain;
    ship.fuel = std::clamp(ship.fuel + gained - spent, 0, full_fuel);
    if (ship.reload > 0) --ship.reload;
    if (ship.decloak > 0) --ship.decloak;
    if (ship.shield == full_shield && ship.hull == full_hull) return;
    int rate = 1;
    if (ship.repair && ship.speed == 0) rate = at_home ? 4 : 2;
    ship.shield = std::min(ship.shield + rate * shield_repair, full_shield);
    if (!ship.shields) ship.hull = std::min(ship.hull + rate * hull_repair, full_hull);
  }

  State& state_;
  const Config& config_;
  Torus world_;
  std::span<const Action> actions_;
  Seats shooting_;
  Seats self_destructing_;
  Seats blurring_;
  Seats hurt_;
  Seats captors_;
  std::array<std::uint8_t, seat_limit> marked_{};  // by owner, a bit for each torpedo
  ByShip<int> wanted_speed_;                       // of the living
  ByShip<int> damage_;                             // of the hurt, in whole points
};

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
  Tick tick(state, config, actions);
  tick.take_orders();
  probe.enter(Phase::weapons);
  tick.use_weapons();
  probe.enter(Phase::move);
  tick.move_ships();
  probe.enter(Phase::torpedoes);
  tick.move_torpedoes();
  probe.enter(Phase::damage);
  tick.blast_wrecks();
  tick.fire_planet_guns();
  tick.take_damage();
  probe.enter(Phase::upkeep);
  tick.keep_up_ships();
  tick.settle_planets();
  if (state.alive != state.present) spawn_due_ships(state, config);
  tick.draw_blurs();
  probe.enter(Phase::sensors);
  survey(state, config);
}

template void Trek::step(State&, const Config&, std::span<const Action>, NoProbe&);
template void Trek::step(State&, const Config&, std::span<const Action>, PhaseProbe&);

}  // namespace agon
