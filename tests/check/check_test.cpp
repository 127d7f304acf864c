#include "check/check.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "check/changes.h"
#include "check/digest.h"
#include "check/versions.h"
#include "games/games.h"
#include "os/files.h"
#include "runtime/checksum.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"
#include "runtime/text.h"
#include "tests/support/faulty_game.h"
#include "tests/support/refusal.h"

namespace agon {
namespace {

using testing::HasSubstr;

Plant in_rules(int when, std::string_view path, int amount) {
  return {.in_rules = [=](Simulation& real, int tick, Extras&) {
    if (tick == when) nudge(real, path, amount);
  }};
}

Plant in_bot(int when, ActionBits flipped) {
  return {.in_bot = [=](ActionBits action, int tick) {
    return tick == when ? action ^ flipped : action;
  }};
}

// Calls `visit(tick, state)` in each state of a match between random bots.
void watch_match(const Game& game, Seed seed, int seats, auto visit) {
  Table table(game, std::vector<std::string>(seats, "random"), {"max_ticks=400"});
  const std::string actions(table.play(seed).actions);
  for_each_state(table.simulation(), {seed}, actions, [&](int tick) {
    visit(tick, table.simulation().snapshot());
    return true;
  });
}

class Check : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directory(folder); }
  void TearDown() override {
    planted = {};
    std::filesystem::remove_all(folder);
  }

  // Match 0 has the suspect in seat 0.
  void record(std::string_view game) {
    planted = {};
    write_file(file,
               fmt::format("game = '{}'\nseeds = 1\nsettings.max_ticks = 80\n"
                           "bots = [{{spec = 'suspect'}}, {{spec = 'random'}}]\n",
                           game),
               IfExists::replace);
    ASSERT_NE(check({.update = true}).status, CheckStatus::failed);
  }

  CheckReport check(const CheckOptions& options = {}) {
    return check_tournament(file, games, options);
  }

  // "TICK CAUSE FIELD" for match 0.
  std::string finding(Plant plant, const CheckOptions& options = {}) {
    planted = std::move(plant);
    const CheckReport report = check(options);
    if (report.status != CheckStatus::failed || report.failures.at(0).match != 0) return "nothing";
    failure = report.failures[0];
    return fmt::format("{} {} {}", failure.tick, name_of(failure.cause),
                       failure.difference.value_or(Difference{}).field);
  }

  std::vector<Game> games = with_faults(standard_games());
  Path folder = Path(testing::TempDir()) / fmt::format("agon-check-{}", getpid());
  Path file = folder / "t.toml";
  CheckFailure failure;
};

TEST_F(Check, NamesFaultsPlantedInBattlesnake) {
  record("battlesnake");
  EXPECT_EQ(finding({}), "nothing");
  EXPECT_EQ(finding(in_rules(1, "snakes.1.health", -1)), "1 engine snakes[1].health");
  EXPECT_EQ(failure.difference.value_or(Difference{}).first, "99");
  EXPECT_EQ(failure.difference.value_or(Difference{}).second, "98");
  EXPECT_EQ(finding(in_rules(0, "luck", 1)), "0 engine luck");
  EXPECT_EQ(finding(in_bot(0, 1)), "1 bot snakes[0].body[0]");
  EXPECT_EQ(failure.seat, 0);
}

TEST_F(Check, NamesFaultsPlantedInSnake) {
  record("snake");
  EXPECT_EQ(finding(in_rules(30, "snakes.0.grow", 1)), "30 engine snakes[0].grow");
  EXPECT_EQ(finding(in_bot(12, /*from keep to suicide*/ 1)), "13 bot snakes[0].status");
}

TEST_F(Check, NamesFaultsPlantedInBurger) {
  record("burger");
  EXPECT_EQ(finding(in_rules(20, "ticks_left", -1)), "20 engine ticks_left");
  EXPECT_EQ(finding(in_rules(50, "luck.enemies.2", 1)), "50 engine luck.enemies[2]");
  EXPECT_EQ(finding(in_bot(15, /*pepper*/ 1 << 8)), "16 bot peppers");
}

TEST_F(Check, NamesFaultsPlantedInTrek) {
  record("trek");
  EXPECT_EQ(finding(in_rules(25, "ships.1.fuel", -1)), "25 engine ships[1].fuel");
  EXPECT_EQ(finding(in_rules(80, "players.1.kills", 1)), "80 engine players[1].kills");
  EXPECT_EQ(finding(in_bot(9, /*shields*/ 1 << 16)), "10 bot ships[0].shields");
}

TEST_F(Check, CatchesADifferenceThatLastsOneTick) {
  record("snake");
  const Plant blip{.in_rules = [](Simulation& real, int tick, Extras&) {
    if (tick == 40 || tick == 41) nudge(real, "snakes.1.score", tick == 40 ? 1 : -1);
  }};
  const Definition definition = read_tournament_to_check(file, games).definition;
  const std::uint64_t final_hash = present_replay(definition, 0).hash;
  EXPECT_EQ(finding(blip), "40 engine snakes[1].score");
  EXPECT_EQ(present_replay(definition, 0).hash, final_hash);
}

TEST_F(Check, CatchesAChoiceThatChangesNoState) {
  record("trek");
  EXPECT_EQ(finding(in_bot(0, /*the aim of no weapon*/ ActionBits{1} << 48)), "1 bot actions[0]");
}

TEST_F(Check, ShowsTheOldStatesButNoOldReplayOnceTheEngineHasChanged) {
  record("battlesnake");
  planted = in_rules(1, "snakes.1.health", -1);
  const Baseline baseline = read_baseline(baseline_path(file));
  std::int64_t health = 0;
  for_each_recorded_state(
      baseline, 0, 1, [&](int, Value state) { health = state["snakes"][1]["health"].integer(); });
  EXPECT_EQ(health, 99);
  const Definition definition = read_tournament_to_check(file, games).definition;
  EXPECT_THAT(refusal([&] { recorded_replay(baseline, definition, 0); }), HasSubstr("no longer"));
}

TEST_F(Check, SyncFindsStateThatIsKeptOutsideTheState) {
  record("trek");
  // A mark that the reset leaves in the simulation, and that a copy of the state lacks.
  const Plant plant{.in_rules = [](Simulation& real, int tick, Extras& extras) {
    if (tick == 0) extras.hidden = 1;
    if (tick == 7 && extras.hidden == 1) nudge(real, "ships.0.fuel", -1);
  }};
  planted = plant;
  ASSERT_EQ(check({.update = true}).status, CheckStatus::updated);
  EXPECT_EQ(finding(plant), "nothing");
  EXPECT_EQ(finding(plant, {.sync = true}), "7 engine ships[0].fuel");
  EXPECT_THAT(failure.detail, HasSubstr("outside its State"));
}

TEST_F(Check, SyncFindsAFieldThatIsMissingFromTheList) {
  record("burger");
  const Plant plant{.in_rules = [](Simulation& real, int, Extras& extras) {
    if (++extras.unlisted == 10) nudge(real, "ticks_left", -1);
  }};
  planted = plant;
  ASSERT_EQ(check({.update = true}).status, CheckStatus::updated);
  EXPECT_EQ(finding(plant), "nothing");
  EXPECT_EQ(finding(plant, {.sync = true}), "9 engine ticks_left");
  EXPECT_THAT(failure.detail, HasSubstr("missing from the list"));
}

TEST_F(Check, RefusesToRecordAGameThatDoesNotRepeat) {
  record("trek");
  const Plant plant{.in_rules = [runner = getpid()](Simulation& real, int tick, Extras&) {
    if (tick == 5 && getpid() != runner) nudge(real, "players.0.kills", 1);
  }};
  EXPECT_EQ(finding(plant, {.update = true}), "80 engine ");
  EXPECT_EQ(finding({}), "nothing");
}

TEST_F(Check, SaysWhichFieldAGameHasGained) {
  record("battlesnake");
  Game& game = *std::ranges::find(games, "battlesnake", &Game::name);
  Type grown = *game.snapshot_type;
  grown.fields.push_back({"weather", &type_of<int>(), 0});
  game.snapshot_type = &grown;
  const CheckReport report = check();
  EXPECT_EQ(report.field_change, "has gained the field `weather`");
  EXPECT_EQ(report.status, CheckStatus::passed);
}

TEST_F(Check, NeverCrashesOnABaselineThatWasAlteredAndSignedAgain) {
  record("battlesnake");
  const std::string whole = read_bytes(baseline_path(file), "a baseline", mebibyte);
  Stream luck(1);
  int refused = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::string bytes = whole.substr(0, whole.size() - 16);
    bytes[luck.below(static_cast<int>(bytes.size()))] = static_cast<char>(luck.next());
    const std::string message = refusal([&] {
      const Baseline baseline = parse_baseline(bytes + hex(checksum(bytes)));
      for (int match = 0; match < std::ssize(baseline.matches); ++match) {
        for_each_recorded_state(baseline, match, baseline.matches[match].ticks,
                                [](int, Value state) { json_text(state); });
      }
    });
    refused += message.empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 100);
}

TEST(Changes, GiveBackEveryStateWithoutTheGamesOwnTypes) {
  for (const Game& game : standard_games()) {
    ChangeWriter writer(*game.snapshot_type);
    std::string changes;
    std::vector<std::string> states;
    watch_match(game, 3, std::min(game.max_seats, 8), [&](int, Value state) {
      writer.add(state, changes);
      states.push_back(json_text(state));
    });
    const StoredType stored(schema_of(*game.snapshot_type));
    EXPECT_EQ(first_change(stored.type(), *game.snapshot_type), std::nullopt);
    Object state(stored.type());
    ChangeReader reader(changes);
    for (const std::string& expected : states) {
      ASSERT_TRUE(unflatten(reader.next(), state)) << game.name;
      ASSERT_EQ(json_text(state.value()), expected) << game.name;
    }
  }
}

TEST(Baselines, OfTheFirstFormatStillOpen) {
  const Baseline baseline = read_baseline("tests/stored/baseline-1.golden");
  std::string last;
  for_each_recorded_state(baseline, 1, baseline.matches.at(1).ticks,
                          [&](int, Value state) { last = json_text(state["snakes"]); });
  EXPECT_EQ(last, R"([{"health":99,"body":[[9,4],[10,4],[10,5],[9,5]]},)"
                  R"({"health":97,"body":[[7,2],[7,1],[6,1]]}])");
}

}  // namespace
}  // namespace agon
