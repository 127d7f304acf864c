#include <gmock/gmock.h>

#include <map>
#include <set>

#include "runtime/json_writer.h"
#include "tests/sim/burger/kitchen.h"

// The suites follow the numbered steps of a tick in docs/games/burger.md.
namespace agon::burger {
namespace {

using enum Way;
using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;

constexpr Action pepper{.pepper = true};
constexpr Action resignation{.resign = true};

TEST(Step1Actions, BothSeatsActOnTheSameView) {
  const Match match(2);
  View scratch;
  EXPECT_EQ(Burger::acting(match, match.config), Seats::first(2));
  EXPECT_EQ(json_text(Value::of(Burger::view(match, match.config, 0, scratch))),
            json_text(Value::of(Burger::view(match, match.config, 1, scratch))));
}

TEST(Step1Actions, ResigningEndsASoloRunAndKeepsItsScore) {
  Match match = Match::quiet();
  match.score = 700;
  match.step(resignation);
  EXPECT_TRUE(match.over);
  EXPECT_EQ(match.outcome(0).merit[0], 700);
}

TEST(Step1Actions, ResigningLosesAVersusMatchUnlessBothDo) {
  Match match = Match::quiet(2);
  match.score = 700;
  Match both = match;
  match.step(resignation);
  EXPECT_TRUE(match.over);
  EXPECT_LT(match.outcome(0).merit, match.outcome(1).merit);
  both.step(resignation, resignation);
  EXPECT_EQ(both.outcome(0).merit, both.outcome(1).merit);
}

TEST(Step2Chef, ThrowsPepperTheWantedWayBeforeHeMoves) {
  Match match = Match::quiet();
  match.step({left, /*pepper=*/true});
  EXPECT_EQ(match.cloud->at, tile(9, 13));
  EXPECT_EQ(match.chef.at, moved(tile(10, 13), left, 4));
  EXPECT_EQ(match.peppers, 4);
}

TEST(Step2Chef, ThrowsPepperAsHeFacesWhenStanding) {
  Match match = Match::quiet();
  match.step(pepper);
  EXPECT_EQ(match.cloud->at, tile(10, 12));
}

TEST(Step2Chef, ThrowsNoPepperWhileACloudExistsOrWithNoneLeft) {
  Match match = Match::quiet();
  match.peppers = 2;
  match.run(12, pepper);
  EXPECT_EQ(match.peppers, 1);
  match.run(13, pepper);
  EXPECT_EQ(match.peppers, 0);
  EXPECT_FALSE(match.cloud);
}

TEST(Step2Chef, TurnsBackOnlyForALadderWithin8Px) {
  for (const int past : {8, 12}) {
    Match match = Match::quiet();
    match.chef = {moved(tile(6, 13), right, past), right};
    match.run(3, {up});
    EXPECT_EQ(match.chef.at, past == 8 ? moved(tile(6, 13), up, 4) : moved(tile(6, 13), right, 24));
  }
}

// The rule as the manual words it.
void step_one_px(const Level& level, Walker& walker, Way wanted) {
  const auto on_node = [](Point at) { return at.x % 32 == 0 && at.y % 32 == 0; };
  if (wanted == none) return;
  Way way = walker.facing;
  if (on_node(walker.at)) {
    if (level.joined(node_at(walker.at), wanted) || wanted == opposite(way)) way = wanted;
    if (!level.joined(node_at(walker.at), way)) return;
  } else if (wanted == way || wanted == opposite(way)) {
    way = wanted;
  } else {
    for (const Way side : {walker.facing, opposite(walker.facing)}) {
      for (int px = 1; px <= 8; ++px) {
        const Point at = moved(walker.at, side, px);
        if (on_node(at) && level.joined(node_at(at), wanted)) way = side;
      }
    }
  }
  walker = {moved(walker.at, way, 1), way};
}

TEST(Step2Chef, MovesAsIfOnePxAtATime) {
  Stream luck(1);
  for (const std::string_view file : built_in_level_files()) {
    Level level;
    ASSERT_FALSE(parse_level(file, level));
    Walker fast{point_of(level.chef)};
    Walker slow = fast;
    Way wanted = none;
    for (int tick = 0; tick < 5000; ++tick) {
      if (luck.below(5) == 0) wanted = static_cast<Way>(luck.below(5));
      steer(level, fast, wanted);
      for (int px = 0; px < 4; ++px) step_one_px(level, slow, wanted);
      ASSERT_EQ(std::pair(fast.at, fast.facing), std::pair(slow.at, slow.facing));
    }
  }
}

TEST(Step3Enemies, EnterFortyTicksApartByDoorsFarFromTheChef) {
  std::set<int> door_xs;
  for (Seed seed = 0; seed < 20; ++seed) {
    Match match(1, {}, seed);
    match.run(39);
    EXPECT_EQ(match.enemies[0].state, EnemyState::away);
    match.step();
    EXPECT_EQ(match.enemies[0].state, EnemyState::active);
    EXPECT_EQ(match.enemies[0].facing, up);
    EXPECT_EQ(match.enemies[1].timer, 40);
    door_xs.insert(match.enemies[0].at.x / tile_px);
  }
  EXPECT_THAT(door_xs, ElementsAre(0, 22));
}

TEST(Step3Enemies, EnterByTheFirstFarthestDoorWhenAllAreClose) {
  Match match = Match::quiet();
  match.level.doors.clear();
  for (const int x : {11, 8, 12}) match.level.doors.push_back(cell_at(x, 13));
  match.enemies[0].timer = 1;
  match.step({left});
  EXPECT_EQ(match.enemies[0].at, tile(8, 13));
}

TEST(Step3Enemies, WalkThreePxATickRoundCornersAndThroughEachOther) {
  Match match = Match::quiet();
  const Enemy& turning = match.place(0, moved(tile(22, 1), left, 1), right);
  const Enemy& passing = match.place(1, moved(tile(22, 1), down, 5), up);
  match.step();
  EXPECT_EQ(turning.at, moved(tile(22, 1), down, 2));
  EXPECT_EQ(passing.at, turning.at);
}

TEST(Step3Enemies, TurnBackOnlyAtADeadEnd) {
  Match match = Match::quiet();
  const Enemy& cornered = match.place(0, tile(14, 15), down);
  const Enemy& leaving = match.place(1, tile(16, 13), right);
  match.step();
  EXPECT_EQ(cornered.facing, up);
  EXPECT_EQ(leaving.facing, right);
}

TEST(Step3Enemies, ChaseThreeTimesInFourAndOtherwiseWander) {
  const Match match;
  Stream luck(1);
  std::map<Way, int> taken;
  for (int i = 0; i < 8000; ++i)
    ++taken[automatic_way(match.level, {tile(14, 13), up}, match.chef.at, luck)];
  EXPECT_NEAR(taken[left], 7000, 120);
  EXPECT_EQ(taken[left] + taken[right], 8000);
}

TEST(Step3Enemies, WakeWhereTheyWereStunned) {
  Match match = Match::quiet();
  Enemy& enemy = match.place_stunned(0, tile(12, 1));
  enemy.timer = 2;
  match.step();
  EXPECT_EQ(enemy.state, EnemyState::stunned);
  match.step();
  EXPECT_EQ(enemy.state, EnemyState::active);
  EXPECT_EQ(enemy.at, tile(12, 1));
}

TEST(Step3Enemies, TheVersusEggObeysItsPlayerOnlyWhileActive) {
  Match match = Match::quiet(2);
  const Enemy& egg = match.place(0, tile(12, 1), right);
  match.step({}, {left});
  match.step({}, {none});
  EXPECT_EQ(egg.at, moved(tile(12, 1), left, 4));
  match.place_stunned(0, tile(12, 1));
  match.step({}, {left});
  EXPECT_EQ(egg.at, tile(12, 1));
}

TEST(Step3Enemies, OneEnemysDrawsDoNotShiftAnothers) {
  Match alone = Match::quiet();
  alone.place(0, tile(6, 1), left);
  Match crowded = alone;
  crowded.place(1, tile(0, 3), up);
  alone.run(100);
  crowded.run(100);
  EXPECT_EQ(alone.enemies[0].at, crowded.enemies[0].at);
  EXPECT_EQ(alone.luck.enemies[0], crowded.luck.enemies[0]);
}

TEST(Step4Falling, ASliceFallsEightPxATickWithItsRiders) {
  Match match = Match::quiet();
  const Enemy& rider = match.place_stunned(0, tile(2, 13));
  match.drop(2);
  match.run(3);
  EXPECT_EQ(match.slices[2].at, moved(tile(1, 13), down, 24));
  EXPECT_EQ(rider.at, moved(tile(2, 13), down, 24));
}

TEST(Step4Falling, ASliceCrushesEveryEnemyJustBelowIt) {
  Match match = Match::quiet();
  match.place_stunned(0, moved(tile(1, 5), left, 16));
  match.place_stunned(1, moved(tile(4, 5), right, 15));
  match.place_stunned(2, tile(2, 5));
  match.place_stunned(3, moved(tile(1, 5), left, 17));
  match.place_stunned(4, moved(tile(4, 5), right, 16));
  match.drop(1);
  match.run(6);
  EXPECT_EQ(match.score, 0);
  match.step();
  EXPECT_EQ(match.score, 300 + 100 + 200);
  for (int slot = 0; slot < 5; ++slot) {
    EXPECT_EQ(match.enemies[slot].crushed, slot < 3);
    EXPECT_EQ(match.enemies[slot].state == EnemyState::away, slot < 3);
  }
  EXPECT_EQ(match.enemies[0].timer, 60);
}

TEST(Step5Landing, RidersAddFloorsAndPointsAndThenGoAway) {
  for (const auto [riders, floors, points] :
       {std::array{0, 1, 0}, {1, 3, 500}, {2, 5, 1000}, {3, 5, 2000}, {4, 5, 2000}}) {
    Match match = Match::quiet();
    for (int slot = 0; slot < riders; ++slot) match.place_stunned(slot, tile(2, 3));
    match.drop(1);
    match.slices[2].state = SliceState::served;
    match.settle();
    EXPECT_EQ(match.row_of(1), 3 + 2 * floors);
    EXPECT_EQ(match.score, 50 * floors + points);
    for (int slot = 0; slot < riders; ++slot) {
      EXPECT_EQ(match.enemies[slot].state, EnemyState::away);
      EXPECT_THAT(match.enemies[slot].timer, AllOf(Ge(60), Le(69)));
    }
  }
}

TEST(Step5Landing, ThePlateEndsAFallAndServesTheSlice) {
  Match match = Match::quiet();
  match.place_stunned(0, tile(2, 13));
  match.drop(2);
  match.settle();
  EXPECT_EQ(match.slices[2].state, SliceState::served);
  EXPECT_EQ(match.row_of(2), 15);
  EXPECT_EQ(match.served, 1);
  EXPECT_EQ(match.score, 550);
}

TEST(Step6Chains, AStruckSliceTakesTheFloorsButNoRidersAndIsUnpressed) {
  Match match = Match::quiet();
  match.place_stunned(0, tile(2, 1));
  const Enemy& bystander = match.place_stunned(1, tile(2, 3));
  match.slices[1].pressed[0] = true;
  match.drop(0);
  match.run(5);
  EXPECT_EQ(match.slices[1].state, SliceState::resting);
  match.step();
  EXPECT_EQ(match.slices[1].state, SliceState::falling);
  EXPECT_EQ(match.slices[1].floors, 3);
  EXPECT_EQ(match.slices[1].pressed_count(), 0);
  EXPECT_EQ(bystander.state, EnemyState::stunned);
  match.settle();
  EXPECT_EQ(std::pair(match.row_of(0), match.row_of(1)), std::pair(7, 9));
}

TEST(Step6Chains, ASliceThatLandsUnderAFallingOneIsKnockedOnAtOnce) {
  Match match = Match::quiet();
  match.slices[0] = {moved(tile(1, 5), up, 24), SliceKind::top, 0, SliceState::falling, 2};
  match.slices[1] = {moved(tile(1, 5), up, 8), SliceKind::meat, 0, SliceState::falling, 1};
  index_slices(match);
  match.settle();
  EXPECT_EQ(std::pair(match.row_of(0), match.row_of(1)), std::pair(7, 9));
}

TEST(Step7Pressing, ASegmentIsPressedFromTwelvePxAndOnlyOnItsFloor) {
  const auto pressed_from = [](Point at, Way facing) {
    Match match = Match::quiet();
    match.chef = {at, facing};
    match.step();
    return match.slices[2].pressed;
  };
  for (const Way side : {left, right}) {
    EXPECT_THAT(pressed_from(moved(tile(2, 13), side, 12), side), ElementsAre(0, 1, 0, 0));
    EXPECT_THAT(pressed_from(moved(tile(2, 13), side, 16), side), ElementsAre(0, 0, 0, 0));
  }
  EXPECT_THAT(pressed_from(moved(tile(2, 13), down, 4), down), ElementsAre(0, 0, 0, 0));
}

TEST(Step7Pressing, TheFourthSegmentDropsTheSliceWithThoseOnIt) {
  Match match = Match::quiet();
  const Enemy& rider = match.place_stunned(0, tile(3, 13));
  const Enemy& beside = match.place_stunned(1, tile(5, 13));
  match.run(68, {left});
  EXPECT_THAT(match.slices[2].pressed, ElementsAre(0, 1, 1, 1));
  match.step({left});
  EXPECT_EQ(match.slices[2].state, SliceState::falling);
  EXPECT_EQ(match.slices[2].pressed_count(), 0);
  EXPECT_EQ(rider.state, EnemyState::riding);
  EXPECT_EQ(*rider.slice, 2);
  EXPECT_EQ(rider.timer, 0);
  EXPECT_EQ(beside.state, EnemyState::stunned);
}

TEST(Step8Pepper, StunsActiveEnemiesCloserThan28Px) {
  std::set<int> stuns;
  for (Seed seed = 0; seed < 80; ++seed) {
    Match match = Match::quiet(1, seed);
    const Enemy& hit = match.place(0, moved(tile(11, 13), right, 30), left);
    const Enemy& missed = match.place(1, moved(tile(11, 13), right, 31), left);
    match.step({right, /*pepper=*/true});
    ASSERT_EQ(hit.state, EnemyState::stunned);
    ASSERT_EQ(missed.state, EnemyState::active);
    stuns.insert(hit.timer);
  }
  EXPECT_THAT(stuns, ElementsAre(60, 61, 62, 63, 64, 65, 66, 67, 68, 69));
}

TEST(Step8Pepper, TheCloudActsForTwelveTicks) {
  Match match = Match::quiet();
  match.step(pepper);
  match.run(10);
  EXPECT_TRUE(match.cloud);
  match.step();
  EXPECT_FALSE(match.cloud);
}

TEST(Step9Treats, ThreeAppearInALevelAndEachStaysAHundredTicks) {
  std::set<int> values;
  for (Seed seed = 0; seed < 5; ++seed) {
    Match match(1, {.enemies = 0, .level_ticks = 5000}, seed);
    std::vector<int> changes{0};
    for (bool out = false; !match.over; out = match.treat.present) {
      match.step();
      if (match.treat.present != out) changes.push_back(match.tick);
      if (match.treat) values.insert(match.treat->points);
    }
    ASSERT_EQ(changes.size(), 7U);
    for (int i = 1; i < 7; i += 2) {
      EXPECT_THAT(changes[i] - changes[i - 1], AllOf(Ge(400), Le(900)));
      EXPECT_EQ(changes[i + 1] - changes[i], 100);
    }
  }
  EXPECT_THAT(values, ElementsAre(500, 1000, 1500));
}

TEST(Step9Treats, TheChefTakesOneWithin23PxForPointsAndAPepper) {
  Match match = Match::quiet();
  match.treat = Treat{tile(18, 13), 50, 1500};
  match.chef = {tile(17, 13), right};
  match.run(2, {right});
  EXPECT_TRUE(match.treat);
  match.step({right});
  EXPECT_FALSE(match.treat);
  EXPECT_EQ(match.score, 1500);
  EXPECT_EQ(match.peppers, 6);
}

TEST(Step10Contact, AnActiveEnemyCloserThan23PxCostsALife) {
  for (const int gap : {22, 23}) {
    Match match = Match::quiet();
    match.place(0, moved(match.chef.at, right, gap + enemy_speed), left);
    match.step();
    EXPECT_EQ(match.lives, gap == 22 ? 2 : 3);
  }
}

TEST(Step10Contact, AnEnemyStunnedOrCarriedOffInTheSameTickIsHarmless) {
  Match match = Match::quiet();
  match.place(0, moved(match.chef.at, right, 24), left);
  match.step({right, /*pepper=*/true});
  match.place(1, moved(tile(4, 1), left, 10), right);
  match.drop(0);
  EXPECT_EQ(match.enemies[1].state, EnemyState::riding);
  EXPECT_EQ(match.lives, 3);
}

TEST(Step10Contact, ANewLifeKeepsTheSlicesAndDropsTheRidersUnscored) {
  Match match = Match::quiet();
  match.place_stunned(0, tile(2, 3));
  match.slices[2].pressed[1] = true;
  match.drop(1);
  match.step({up, /*pepper=*/true});
  match.chef = {tile(16, 13), right};
  match.catch_chef();
  EXPECT_EQ(match.chef.at, tile(10, 13));
  EXPECT_FALSE(match.cloud);
  for (int slot = 0; slot < 6; ++slot) EXPECT_EQ(match.enemies[slot].timer, 40 * (slot + 1));
  match.settle();
  EXPECT_TRUE(match.slices[2].pressed[1]);
  EXPECT_EQ(match.row_of(1), 9);
  EXPECT_EQ(match.score, 150);
}

TEST(Step10Contact, ClearingTheLevelComesFirstAndPaysTheBonus) {
  Match match = Match::quiet();
  match.run(100);
  match.nearly_clear();
  match.catch_chef();
  EXPECT_EQ(match.lives_lost, 0);
  EXPECT_EQ(match.score, 50 + 2000 + 2 * 2900 + 500 * 3);
  EXPECT_EQ(match.peppers, 6);
}

TEST(Step11Ending, EachTenThousandPointsGiveALifeInSoloOnly) {
  for (const int seats : {1, 2}) {
    Match match = Match::quiet(seats);
    match.score = 9950;
    match.drop(1);
    match.settle();
    EXPECT_EQ(match.lives, seats == 1 ? 4 : 3);
  }
}

TEST(Step11Ending, AnExtraLifeCanReplaceTheLastOne) {
  Match match = Match::quiet();
  match.lives = 1;
  match.score = 9500;
  match.treat = Treat{match.chef.at, 1, 500};
  match.catch_chef();
  EXPECT_FALSE(match.over);
  match.catch_chef();
  EXPECT_TRUE(match.over);
  EXPECT_EQ(match.outcome(0).merit, (std::array<std::int64_t, 3>{10'000, 0, -2}));
}

TEST(Step11Ending, SoloEndsWhenALevelsTimeOrTheMatchsRunsOut) {
  for (const Config& config : {Config{.level_ticks = 20}, Config{.max_ticks = 20}}) {
    Match match(1, config);
    match.run(19);
    EXPECT_FALSE(match.over);
    match.step();
    EXPECT_TRUE(match.over);
  }
}

TEST(Step11Ending, LevelsComeRoundWithThreeMoreEnemiesUpToTwelve) {
  Config config;
  ASSERT_FALSE(Burger::prepare(config, 1));
  EXPECT_EQ(&config.level_numbered(7), &config.level_numbered(1));
  Match match;
  for (int number = 1; number <= 20; ++number) {
    EXPECT_EQ(match.level_number, number);
    EXPECT_EQ(match.ticks_left, 3000);
    EXPECT_EQ(match.unserved, 3);
    EXPECT_EQ(match.enemies.size(), number <= 6 ? 6 : number <= 12 ? 9 : 12);
    match.nearly_clear();
    match.step();
  }
}

TEST(Step11Ending, VersusSwapsRolesWithTheSameLuckAndRanksTheChefs) {
  Match match(2);
  const Luck at_first = match.luck;
  match.run(50);
  match.nearly_clear();
  match.step();
  EXPECT_EQ(match.chef_seat, 1);
  EXPECT_EQ(std::tuple(match.score, match.lives, match.peppers), std::tuple(0, 3, 2));
  EXPECT_EQ(json_text(Value::of(match.luck)), json_text(Value::of(at_first)));
  match.step({left}, {right});
  EXPECT_EQ(match.chef.facing, right);
  for (int life = 0; life < 3; ++life) match.catch_chef();
  EXPECT_TRUE(match.over);
  EXPECT_EQ(match.outcome(0).score, match.first_leg->score);
  EXPECT_GT(match.outcome(0).merit, match.outcome(1).merit);
}

TEST(Step11Ending, ALowTickLimitIsSharedEquallyBetweenTheLegs) {
  Match match(2, {.max_ticks = 21});
  match.run(10);
  EXPECT_EQ(match.chef_seat, 1);
  match.run(10);
  EXPECT_TRUE(match.over);
}

}  // namespace
}  // namespace agon::burger
