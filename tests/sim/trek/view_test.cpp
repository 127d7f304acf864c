#include "runtime/json_writer.h"
#include "sim/core/hash.h"
#include "tests/sim/trek/scene.h"

namespace agon::trek {
namespace {

// The rule of sight, the slow and obvious way.
struct Sensors {
  const Snapshot& world;
  const Config& config;
  int side;

  [[nodiscard]] bool own(int ship) const { return config.side_of[ship] == side; }

  [[nodiscard]] bool cover(Point point, bool cloaked = false) const {
    const auto reaches = [&](Point sensor, int range) {
      const int distance = config.world.offset(sensor, point).length();
      return distance <= range && (!cloaked || distance <= config.cloak_sensors);
    };
    for (const Ship& ship : world.ships) {
      if (own(ship.number) && reaches(ship.position, config.ship_sensors)) return true;
    }
    return std::ranges::any_of(world.planets, [&](const Planet& planet) {
      return planet.owner == side && reaches(planet.position, config.planet_sensors);
    });
  }

  [[nodiscard]] bool miss(const auto& thing) const {
    return !own(thing.owner) && !cover(thing.position);
  }
};

// Changes all that the sensors do not show.
class Scrambler {
 public:
  Scrambler(const Sensors& sensors, Stream& luck) : sensors_(sensors), luck_(luck) {}

  Snapshot scrambled() {
    Snapshot world = sensors_.world;
    world.spawn_luck = Stream(luck_.next());
    world.blur_luck = Stream(luck_.next());
    world.wounds.clear();
    world.wrecks.clear();
    for (std::int32_t& damage : world.damage_dealt) damage = luck_.below(1000);
    for (Waiting& waiting : world.waiting) waiting.due += sensors_.own(waiting.ship) ? 0 : 9;
    Ship* last_cloaked = nullptr;
    for (Ship& ship : world.ships) {
      if (sensors_.own(ship.number)) continue;
      scramble(ship);
      if (!ship.cloak) continue;
      if (last_cloaked != nullptr) std::swap(ship.number, last_cloaked->number);
      last_cloaked = &ship;
    }
    const auto drop_at_random = [&](auto& thing) { return sensors_.miss(thing) && draw(2) == 0; };
    world.torpedoes.erase_if(drop_at_random);
    world.beams.erase_if(drop_at_random);
    world.explosions.erase_if(drop_at_random);
    for (Torpedo& torpedo : world.torpedoes) {
      if (!sensors_.own(torpedo.owner)) torpedo.age = draw(torpedo_life);
      if (sensors_.miss(torpedo)) hide_elsewhere(torpedo.position, false);
    }
    for (Beam& beam : world.beams) {
      const Point end = sensors_.config.world.moved(beam.position, beam.span());
      if (!sensors_.own(beam.owner) && !sensors_.cover(end)) beam.length = phaser_range;
    }
    return world;
  }

 private:
  std::uint8_t draw(int bound) { return static_cast<std::uint8_t>(luck_.below(bound)); }

  void hide_elsewhere(Point& position, bool cloaked) {
    const int size = sensors_.config.world.size;
    const Point other{luck_.below(size), luck_.below(size)};
    if (!sensors_.cover(other, cloaked)) position = other;
  }

  int within_its_ten(int thousandths) {
    return std::min(thousandths / 10000 * 10000 + 1 + luck_.below(9999), full_hull);
  }

  void scramble(Ship& ship) {
    const bool seen = sensors_.cover(ship.position, ship.cloak);
    ship.fuel = luck_.below(full_fuel);
    ship.repair = draw(2) == 0;
    ship.reload = draw(10);
    ship.decloak = draw(10);
    ship.capture = draw(50);
    ship.turn_counter = draw(256);
    ship.speed_counter = draw(256);
    ship.shield = within_its_ten(ship.shield);
    ship.hull = within_its_ten(ship.hull);
    if (!seen || !ship.cloak) ship.blur_x = draw(256);
    if (seen && !ship.cloak) return;
    ship.heading = draw(256);
    ship.speed = draw(10);
    ship.shields = draw(2) == 0;
    ship.shield = luck_.below(full_shield);
    ship.hull = 1 + luck_.below(full_hull);
    if (seen) return move_under_its_blur(ship);
    ship.cloak = ship.cloak || draw(2) == 0;
    hide_elsewhere(ship.position, ship.cloak);
  }

  void move_under_its_blur(Ship& ship) {
    const auto blur_x = static_cast<std::int16_t>(luck_.below(2001) - 1000);
    const Point other = sensors_.config.world.moved(ship.position, {ship.blur_x - blur_x, 0});
    if (!sensors_.cover(other, true)) return;
    ship.position = other;
    ship.blur_x = blur_x;
  }

  const Sensors& sensors_;
  Stream& luck_;
};

TEST(View, NeverChangesWithWhatAShipCannotSee) {
  Stream luck(1);
  in_wild_matches(23, [&](const State& state, const Config& config) {
    Snapshot world;
    Trek::snapshot(state, config, world);
    State other;
    View view;
    for (int seat = 0; seat < config.seats; ++seat) {
      const Sensors sensors{world, config, config.side_of[seat]};
      const Snapshot changed = Scrambler(sensors, luck).scrambled();
      ASSERT_EQ(Trek::restore(other, config, changed).text(), "");
      const std::string text = json_text(Value::of(Trek::view(state, config, seat, view)));
      ASSERT_EQ(json_text(Value::of(Trek::view(other, config, seat, view))), text);
    }
  });
}

// Allies, enemies, blurs, own torpedoes, enemy torpedoes, beams and explosions.
std::array<int, 7> count_in_sight(const Snapshot& world, const Config& config, int seat) {
  const Sensors sensors{world, config, config.side_of[seat]};
  std::array<int, 7> counts{};
  for (const Ship& ship : world.ships) {
    if (sensors.own(ship.number)) {
      counts[0] += ship.number != seat ? 1 : 0;
    } else if (sensors.cover(ship.position, ship.cloak)) {
      ++counts[ship.cloak ? 2 : 1];
    }
  }
  for (const Torpedo& torpedo : world.torpedoes) {
    if (!sensors.miss(torpedo)) ++counts[sensors.own(torpedo.owner) ? 3 : 4];
  }
  for (const Beam& beam : world.beams) counts[5] += sensors.miss(beam) ? 0 : 1;
  for (const Explosion& blast : world.explosions) counts[6] += sensors.miss(blast) ? 0 : 1;
  return counts;
}

TEST(View, HoldsEverythingInRangeOfTheSidesShipsAndPlanets) {
  std::array<int, 7> totals{};
  in_wild_matches(13, [&](const State& state, const Config& config) {
    Snapshot world;
    Trek::snapshot(state, config, world);
    View view;
    for (int seat = 0; seat < config.seats; ++seat) {
      const std::array<int, 7> counts = count_in_sight(world, config, seat);
      Trek::view(state, config, seat, view);
      ASSERT_EQ((std::array{view.allies.size(), view.enemies.size(), view.blurs.size(),
                            view.torpedoes.size(), view.enemy_torpedoes.size(), view.beams.size(),
                            view.explosions.size()}),
                counts);
      std::ranges::transform(totals, counts, totals.begin(), std::plus{});
    }
  });
  EXPECT_GT(std::ranges::min(totals), 100);
}

TEST(View, ThatIsFilledAgainFollowsEveryChangeOfPlanetsAndPlayers) {
  View view;
  in_wild_matches(1, [&](const State& state, const Config& config) {
    Trek::view(state, config, 0, view);
    ASSERT_EQ(hash_of(view.planets), hash_of(state.planets));
    ASSERT_EQ(hash_of(view.players), hash_of(state.players));
  });
}

TEST(View, ShowsAnEnemyRoughlyAndACloakedOneAsABlur) {
  Scene scene({{100, 100}, {22100, 100}, {100, 3100}, {100, 3101}, {10101, 100}});
  scene.ship(1).shield = 79999;
  scene.ship(2).cloak = scene.ship(3).cloak = true;
  scene.ship(2).blur_x = -500;
  const Value view = Value::of(scene.view(0));
  EXPECT_EQ(json_text(view["enemies"]),
            R"([{"number":1,"position":[22100,100],"heading":0,"speed":0,"shields":true,)"
            R"("shield":70000,"hull":100000}])");
  EXPECT_EQ(json_text(view["blurs"]), "[[31600,3100]]");
}

TEST(View, ABeamDoesNotShowWhereItHitACloakedShip) {
  Scene scene({{100, 100}, {4100, 100}});
  scene.actions[1].cloak = true;
  scene.fire(0, Weapon::phaser, 64);
  scene.run();
  EXPECT_GT(scene.damage_to(1), 0);
  EXPECT_EQ(scene.view(0).beams[0].length, phaser_range);
}

}  // namespace
}  // namespace agon::trek
