#include <utility>

#include "tests/sim/trek/scene.h"

// In the order of the steps of a tick.
namespace agon::trek {
namespace {

constexpr Point origin{10000, 10000};
constexpr Point far{26000, 18000};
constexpr Point the_planet = Scene::first_planet;
constexpr std::uint8_t right = 64;

constexpr Point from(Point point, int x, int y = 0) { return {point.x + x, point.y + y}; }

TEST(Step1Joining, GivesOutTheFirstFreeNumberFromTheCounterOn) {
  Scene scene({origin, origin, origin}, {.start_empty = true});
  EXPECT_TRUE(scene.world.ships.empty());
  EXPECT_EQ(scene.apply(EventKind::join, 0), "");
  EXPECT_EQ(scene.apply(EventKind::leave, 0), "");
  EXPECT_EQ(scene.apply(EventKind::join, 0),
            "ship 0 cannot join: the next number to give out is 1.");
  for (const std::uint8_t number : {1, 2, 0}) EXPECT_EQ(scene.apply(EventKind::join, number), "");
  EXPECT_TRUE(scene.apply(EventKind::join, 1).starts_with("the game is full"));
  EXPECT_EQ(scene.apply(EventKind::leave, 2), "");
  EXPECT_NE(scene.apply(EventKind::leave, 2), "");
  EXPECT_NE(scene.apply(EventKind::leave, 200), "");
  EXPECT_EQ(scene.apply(EventKind::join, 2), "");
  scene.run();
  EXPECT_EQ(scene.world.ships.size(), 3);
}

TEST(Step1Joining, LeavingPaysTheAttackerAndLeavesNothingForTheNextPlayer) {
  Scene scene({origin, far});
  scene.world.wounds.push_back({.ship = 0, .by = 1, .damage = 5});
  scene.world.wounds.push_back({.ship = 1, .by = 0, .damage = 5});
  scene.world.torpedoes.push_back({.position = origin, .owner = 0});
  scene.world.planets[0].owner = 0;
  scene.world.players[0].score = 70;
  scene.apply(EventKind::leave, 0);
  EXPECT_EQ(scene.world.players[1].score, 100);
  EXPECT_TRUE(scene.world.torpedoes.empty() && scene.world.wounds.empty());
  EXPECT_TRUE(scene.world.wrecks.empty());
  EXPECT_EQ(scene.world.planets[0].owner, neutral);
  scene.run(200);
  EXPECT_FALSE(scene.world.players[0].alive);
  scene.apply(EventKind::join, 0);
  EXPECT_EQ(scene.world.players[0].score, 0);
  EXPECT_EQ(scene.world.players[0].deaths, 0);
}

TEST(Step1Joining, ATeamKeepsItsPlanetsAndScore) {
  Scene scene({origin, far}, {.teams = 2});
  scene.world.planets[0].owner = 0;
  scene.apply(EventKind::leave, 0);
  scene.run(10);
  scene.apply(EventKind::join, 0);
  EXPECT_EQ(scene.world.players[0].score, 1);
}

TEST(Step2Flags, RepairStopsTheShipLowersItsShieldsAndHoldsFire) {
  Scene scene({origin});
  scene.ship(0).speed = 2;
  scene.actions[0] = {.speed = 9, .shields = true, .repair = true, .weapon = Weapon::self_destruct};
  scene.run(10);
  EXPECT_EQ(scene.ship(0).speed, 0);
  EXPECT_FALSE(scene.ship(0).shields);
}

TEST(Step2Flags, LowFuelEndsTheCloakAndSlowsTheShip) {
  for (const int fuel : {99, 100}) {
    Scene scene({origin});
    scene.ship(0).fuel = fuel;
    scene.ship(0).speed = 3;
    scene.actions[0] = {.speed = 9, .cloak = true};
    scene.run();
    EXPECT_EQ(scene.ship(0).cloak, fuel == 100);
    EXPECT_EQ(scene.ship(0).speed_counter, fuel == 100 ? 150 : 0);
  }
}

TEST(Step2Flags, NothingFiresUnderCloakOrForTenTicksAfter) {
  for (const Weapon weapon : {Weapon::phaser, Weapon::torpedo}) {
    Scene scene({origin});
    scene.actions[0] = {.cloak = true, .weapon = weapon};
    scene.run(3);
    scene.actions[0].cloak = false;
    scene.run(10);
    EXPECT_EQ(scene.ship(0).fuel, full_fuel);
    scene.run();
    EXPECT_EQ(scene.world.beams.size() + scene.world.torpedoes.size(), 1);
  }
}

TEST(Step3Weapons, PhaserHitsAheadWithinItsWidthAndFadesWithRange) {
  const std::vector<std::pair<Offset, int>> cases{
      {{0, 0}, 100}, {{3000, 0}, 50}, {{3000, 390}, 49}, {{3000, -391}, 0},
      {{-1, 0}, 0},  {{5940, 0}, 1},  {{6001, 0}, 0}};
  for (const auto& [offset, damage] : cases) {
    Scene scene({origin, from(origin, offset.x, offset.y)});
    scene.ship(1).speed = 9;  // it is hit before it moves
    scene.fire(0, Weapon::phaser, right);
    scene.run();
    EXPECT_EQ(scene.damage_to(1), damage) << offset.x << ", " << offset.y;
    EXPECT_EQ(scene.ship(0).fuel, full_fuel - 700 + 21);
  }
}

TEST(Step3Weapons, PhaserHitsAllTheNearestEnemiesEvenCloakedAndPassesAllies) {
  Scene scene({origin, from(origin, 3100), from(origin, 500), from(origin, 3000, 50), far,
               from(origin, 3000, -50)},
              {.teams = 2});
  scene.actions[3].cloak = true;
  scene.fire(0, Weapon::phaser, right);
  scene.run();
  const std::vector damage{scene.damage_to(1), scene.damage_to(2), scene.damage_to(3),
                           scene.damage_to(5)};
  EXPECT_EQ(damage, (std::vector{0, 0, 50, 50}));
  EXPECT_EQ(scene.world.beams[0].length, 3000);
}

TEST(Step3Weapons, PhaserFiresEveryTenthTick) {
  Scene scene({origin});
  scene.fire(0, Weapon::phaser);
  scene.run(10);
  EXPECT_EQ(scene.ship(0).fuel, full_fuel - 700 + 10 * 21);
  EXPECT_TRUE(scene.world.beams.empty());
  scene.run();
  EXPECT_EQ(scene.world.beams.size(), 1);
}

TEST(Step3Weapons, AWeaponThatCannotBeUsedOrPaidForCostsNothing) {
  Scene scene({origin, far});
  scene.ship(1).fuel = 279 - 11 * 21;
  scene.fire(0, Weapon::torpedo);
  scene.fire(1, Weapon::torpedo);
  scene.run(12);
  EXPECT_EQ(scene.world.torpedoes.size(), 8);
  EXPECT_EQ(scene.ship(0).fuel, full_fuel - 8 * 280 + 12 * 21);
  EXPECT_EQ(scene.ship(1).fuel, 300);
}

TEST(Step3Weapons, DetonateSetsOffEnemyTorpedoesInRangeWhereTheyAre) {
  Scene scene({origin, far});
  scene.world.torpedoes.push_back({.position = from(origin, 100), .owner = 0});
  scene.world.torpedoes.push_back({.position = from(origin, 1700), .heading = 192, .owner = 1});
  scene.world.torpedoes.push_back({.position = from(origin, 1701), .heading = 192, .owner = 1});
  scene.fire(0, Weapon::detonate);
  scene.run();
  EXPECT_EQ(scene.world.torpedoes.size(), 2);
  EXPECT_EQ(scene.damage_to(0), 7);
  EXPECT_EQ(scene.ship(0).fuel, full_fuel - 100 + 21);
}

TEST(Step3Weapons, DetonateCatchesANewTorpedoWhicheverShipHasTheLowerNumber) {
  for (const int shooter : {0, 1}) {
    Scene scene({origin, from(origin, 1500)});
    scene.fire(shooter, Weapon::torpedo);
    scene.fire(1 - shooter, Weapon::detonate);
    scene.run();
    EXPECT_EQ(scene.damage_to(1 - shooter), 12);
    EXPECT_EQ(scene.damage_to(shooter), 0);
  }
}

TEST(Step4Moving, TurnsAtOnceAtRestAndMoreSlowlyAtSpeed) {
  struct Case {
    std::uint8_t speed, wanted, reached;
  };
  for (const Case& turn :
       {Case{0, 100, 100}, {5, 100, 21}, {5, 200, 235}, {5, 128, 21}, {9, 9, 1}, {5, 7, 7}}) {
    Scene scene({origin});
    scene.ship(0).speed = turn.speed;
    scene.actions[0] = {turn.wanted, turn.speed};
    scene.run(4);
    EXPECT_EQ(scene.ship(0).heading, turn.reached);
  }
}

TEST(Step4Moving, GainsSpeedMoreSlowlyThanItLosesIt) {
  Scene scene({origin});
  scene.actions[0].speed = 9;
  scene.run(59);
  EXPECT_EQ(scene.ship(0).speed, 8);
  scene.run();
  EXPECT_EQ(scene.ship(0).speed, 9);
  scene.actions[0].speed = 0;
  scene.run(44);
  EXPECT_EQ(scene.ship(0).speed, 1);
  scene.run();
  EXPECT_EQ(scene.ship(0).speed, 0);
}

TEST(Step4Moving, AHurtHullLimitsSpeed) {
  Scene scene({origin});
  scene.ship(0).hull = 39999;
  scene.actions[0].speed = 9;
  scene.run(100);
  EXPECT_EQ(scene.ship(0).speed, 4);
}

TEST(Step4Moving, CrossesTheEdgesOfTheWorld) {
  Scene scene({{31990, 10}});
  scene.ship(0).speed = 5;
  scene.ship(0).heading = 32;
  scene.actions[0] = {.heading = 32, .speed = 5};
  scene.run();
  EXPECT_EQ(scene.ship(0).position, (Point{60, 31940}));
}

TEST(Step5Torpedoes, ExplodeNearAnEnemyAndHurtOnlyEnemies) {
  Scene scene({origin, from(origin, 830), from(origin, 240), from(origin, 480, 1175)},
              {.teams = 2});
  scene.fire(0, Weapon::torpedo, right);
  scene.run();
  EXPECT_EQ(scene.world.torpedoes[0].position, from(origin, 240));
  scene.fire(0, Weapon::hold);
  scene.run();
  EXPECT_TRUE(scene.world.torpedoes.empty());
  const std::vector damage{scene.damage_to(0), scene.damage_to(1), scene.damage_to(2),
                           scene.damage_to(3)};
  EXPECT_EQ(damage, (std::vector{0, 40, 0, 20}));
  EXPECT_EQ(scene.world.explosions[0].position, from(origin, 480));
  scene.run(explosion_ticks);
  EXPECT_TRUE(scene.world.explosions.empty());
}

TEST(Step5Torpedoes, OutliveTheirShipAndVanishAfterFiftyTicks) {
  Scene scene({origin, from(origin, 12000, 351)});
  scene.fire(0, Weapon::torpedo, right);
  scene.run();
  scene.fire(0, Weapon::self_destruct);
  scene.run(48);
  EXPECT_EQ(scene.world.torpedoes.size(), 1);
  scene.run();
  EXPECT_TRUE(scene.world.torpedoes.empty());
  EXPECT_EQ(scene.damage_to(1), 0);
}

TEST(Step6Blasts, AWreckHurtsFriendAndFoeOnTheNextTick) {
  Scene scene({origin, from(origin, 1675), from(origin, 0, 350), far}, {.teams = 2});
  scene.ship(0).shield = 0;
  scene.ship(0).hull = 1;
  scene.fire(1, Weapon::phaser, 192);
  scene.run();
  EXPECT_EQ(scene.damage_to(1), 0);
  scene.run(2);
  EXPECT_EQ(scene.damage_to(1), 50);
  EXPECT_EQ(scene.damage_to(2), 100);
  EXPECT_EQ(scene.world.damage_dealt[0], 50);
}

TEST(Step6Blasts, PlanetsFireAtEnemiesInRangeOnEachFifthTick) {
  Scene scene({from(the_planet, 1000), from(the_planet, 1500), from(the_planet, 1501),
               from(the_planet, 8000)});
  scene.world.planets[0].owner = 0;
  scene.run(4);
  EXPECT_EQ(scene.damage_to(1), 0);
  scene.run();
  const std::vector damage{scene.damage_to(0), scene.damage_to(1), scene.damage_to(2),
                           scene.damage_to(3)};
  EXPECT_EQ(damage, (std::vector{0, 2, 0, 0}));
}

TEST(Step7Damage, ComesOffARaisedShieldFirst) {
  for (const bool shields : {true, false}) {
    Scene scene({origin, from(origin, 3000)});
    scene.ship(1).shield = 20000;
    scene.actions[1].shields = shields;
    scene.fire(0, Weapon::phaser, right);
    scene.run();
    EXPECT_EQ(scene.ship(1).shield, shields ? 220 : 20220);
    EXPECT_EQ(scene.ship(1).hull, shields ? 70000 : 50110);
  }
}

TEST(Step7Damage, TwoShipsCanKillEachOther) {
  Scene scene({origin, origin});
  scene.actions.assign(2, {.weapon = Weapon::phaser});
  scene.run();
  for (const Player& player : scene.world.players) {
    EXPECT_EQ((std::vector{player.score, player.kills, player.deaths}), (std::vector{100, 1, 1}));
  }
}

TEST(Step7Damage, TheKillGoesToMostDamageAndTiesSplitIt) {
  Scene scene({origin, from(origin, 5000), far, far, far});
  scene.ship(1).shield = 0;
  scene.ship(1).hull = 1;
  for (const std::uint8_t by : {2, 3, 4}) scene.world.wounds.push_back({1, by, 17});
  scene.fire(0, Weapon::phaser, right);
  scene.fire(2, Weapon::self_destruct);
  scene.run();
  std::vector<int> scores;
  for (const Player& player : scene.world.players) scores.push_back(player.score);
  EXPECT_EQ(scores, (std::vector{0, 0, 33, 33, 33}));
}

TEST(Step7Damage, SelfDestructMakesNoBlastAndDeniesNoKill) {
  Scene scene({origin, origin, origin});
  scene.world.wounds.push_back({.ship = 0, .by = 2, .damage = 1});
  scene.fire(0, Weapon::self_destruct);
  scene.fire(1, Weapon::self_destruct);
  scene.run(2);
  EXPECT_EQ(scene.world.ships.size(), 1);
  EXPECT_EQ(scene.damage_to(2), 0);
  EXPECT_EQ(scene.world.players[2].score, 100);
}

TEST(Step8Upkeep, FuelAndRepairDependOnWhatAShipDoesAndWhere) {
  struct Case {
    Point position;
    Action action;
    std::vector<int> fuel_shield_hull;
  };
  const std::vector<Case> cases{{origin, {}, {24, 220, 110}},
                                {origin, {.speed = 9, .shields = true}, {-15, 220, 0}},
                                {origin, {.cloak = true}, {-2, 220, 110}},
                                {origin, {.repair = true}, {24, 440, 220}},
                                {the_planet, {.repair = true}, {96, 880, 440}},
                                {the_planet, {.speed = 2, .repair = true}, {88, 220, 110}},
                                {the_planet, {.speed = 3}, {12, 220, 110}},
                                {from(the_planet, 901), {}, {24, 220, 110}},
                                {from(the_planet, 8000), {.repair = true}, {24, 440, 220}}};
  for (const Case& upkeep : cases) {
    Scene scene({upkeep.position});
    scene.world.planets[0].owner = 0;
    scene.ship(0) = {upkeep.position, 90000, 90000, 5000, 0, 0, upkeep.action.speed};
    scene.actions[0] = upkeep.action;
    scene.run();
    const Ship& ship = scene.ship(0);
    EXPECT_EQ((std::vector{ship.fuel - 5000, ship.shield - 90000, ship.hull - 90000}),
              upkeep.fuel_shield_hull);
  }
}

TEST(Step9Planets, FiftyTicksInOrbitTakeAPlanetWhichThenPaysTheWholeSide) {
  Scene scene({from(the_planet, 900), far, origin, far}, {.teams = 2});
  scene.run(49);
  EXPECT_EQ(scene.world.planets[0].owner, neutral);
  scene.run();
  EXPECT_EQ(scene.world.planets[0].owner, 0);
  scene.run(29);
  EXPECT_EQ(scene.world.players[2].score, 3);
  EXPECT_EQ(scene.world.players[1].score, 0);
}

TEST(Step9Planets, AnUncloakedEnemyHoldsTheCountAndCloakingLosesIt) {
  Scene scene({the_planet, from(the_planet, 3001)});
  scene.run(5);
  scene.ship(1).position = from(the_planet, 3000);
  scene.run(5);
  EXPECT_EQ(scene.ship(0).capture, 5);
  scene.actions[1].cloak = true;
  scene.run(2);
  EXPECT_EQ(scene.ship(0).capture, 7);
  scene.actions[0].cloak = true;
  scene.run();
  EXPECT_EQ(scene.ship(0).capture, 0);
}

TEST(Step10Respawn, AShipReturnsWholeAfterAHundredTicksFarFromEnemies) {
  for (Seed seed = 0; seed < 20; ++seed) {
    Scene scene({origin, origin});
    scene.world.spawn_luck = Stream(seed);
    scene.ship(0).fuel = 0;
    scene.fire(0, Weapon::self_destruct);
    scene.run(100);
    EXPECT_EQ(scene.view(0).respawn_in, 1);
    scene.run();
    const Ship& ship = scene.ship(0);
    EXPECT_TRUE(ship.fuel == full_fuel && ship.shields && ship.speed == 0);
    EXPECT_GT(scene.config.world.offset(ship.position, origin).length(), 13000);
  }
}

TEST(Step11Blur, IsDrawnOnCloakingAndOnEachTenthTick) {
  Scene scene({origin});
  scene.run(3);
  scene.actions[0].cloak = true;
  std::vector<int> drawn_at;
  for (Point blur; scene.world.tick < 25;) {
    scene.run();
    const Point now{scene.ship(0).blur_x, scene.ship(0).blur_y};
    if (std::exchange(blur, now) != now) drawn_at.push_back(scene.world.tick);
  }
  EXPECT_EQ(drawn_at, (std::vector{4, 10, 20}));
}

TEST(Step11End, SidesRankByScoreThenKillsThenDamage) {
  Scene scene({origin, far, origin, far}, {.max_ticks = 2, .teams = 2});
  scene.world.players[0].score = scene.world.players[2].score = 7;
  scene.world.players[0].kills = scene.world.players[2].kills = 1;
  scene.world.damage_dealt[2] = 30;
  scene.run();
  EXPECT_FALSE(Trek::over(scene.state, scene.config));
  scene.run();
  EXPECT_TRUE(Trek::over(scene.state, scene.config));
  EXPECT_EQ(Trek::outcome(scene.state, scene.config, 0).merit,
            (std::array<std::int64_t, 3>{7, 2, 30}));
}

}  // namespace
}  // namespace agon::trek
