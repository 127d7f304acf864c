// Games unlike the built-in ones: turns, legal actions, hidden cards, floats and the heap.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "examples/reversi/reversi.h"
#include "replay/recording.h"
#include "replay/verify.h"
#include "runtime/actions.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/make_game.h"
#include "runtime/settings.h"
#include "runtime/table.h"
#include "tests/support/refusal.h"

namespace agon {
namespace {

using testing::HasSubstr;

const Game& reversi() {
  static const Game game = make_game<Reversi>("");
  return game;
}

// Takes one action whatever the position, or fails to start.
class Stubborn final : public Bot {
 public:
  explicit Stubborn(std::optional<ActionBits> action) : action_(action) {}
  void start(const Seating& /*seating*/) override {
    if (!action_) throw Fault{FaultKind::crash, "exited"};
  }
  ActionBits play(const void* /*view*/, int /*tick*/) override { return *action_; }

 private:
  std::optional<ActionBits> action_;
};

Replay play_against_random(Bot& second) {
  Table table(reversi(), {"random", "random"});
  PlayedMatch played;
  play_match(table.simulation(), std::array{table.bots()[0], &second}, 1, played);
  return {.game = &reversi(),
          .settings = "{}",
          .bots = {"a", "b"},
          .seed = 1,
          .ticks = played.ticks,
          .actions = std::string(played.actions),
          .forfeits = played.forfeits,
          .hash = table.simulation().hash(),
          .placings = played.placings};
}

std::optional<Mismatch> verified(const Replay& replay) {
  return verify(Table(reversi(), {"random", "random"}).simulation(), replay);
}

TEST(LegalActionsOfAGame, AnIllegalOneIsABadReplyThatIsNeverPlayed) {
  Stubborn corner(0);
  const Replay replay = play_against_random(corner);
  ASSERT_EQ(replay.forfeits.size(), 1U);
  EXPECT_EQ(replay.forfeits[0].fault.kind, FaultKind::bad_reply);
  EXPECT_THAT(replay.forfeits[0].fault.detail, HasSubstr(R"(chose "a1", which is not legal)"));
  EXPECT_EQ(replay.placings, (Placings{2, {{{1, 4}, {2, 1}}}}));
  EXPECT_FALSE(verified(replay));
}

TEST(LegalActionsOfAGame, AFailedStartLosesBeforeAnyMove) {
  Stubborn absent(std::nullopt);
  const Replay replay = play_against_random(absent);
  EXPECT_EQ(replay.placings, (Placings{2, {{{1, 2}, {2, 2}}}}));
  EXPECT_FALSE(verified(replay));
}

TEST(LegalActionsOfAGame, AReplayWithAnIllegalOneIsRefused) {
  Replay replay = play_against_random(*reversi().make_bot("random"));
  replay.actions[0] = 0;
  EXPECT_THAT(refusal([&] { verified(replay); }), HasSubstr("not legal"));
}

TEST(LegalActionsOfAGame, TheSetAgreesWithAPlainOne) {
  LegalActions legal;
  for (Seed seed = 0; seed < 50; ++seed) {
    Stream luck(seed);
    std::set<int> plain;
    legal.clear();
    for (int count = luck.below(300); count > 0; --count) {
      const int bound = std::array{64, 200, 65'536}[seed % 3];
      const auto action = static_cast<std::uint16_t>(luck.below(bound));
      legal.add(action);
      plain.insert(action);
    }
    ASSERT_EQ(legal.size(), std::ssize(plain));
    for (int index = 0; const int action : plain) ASSERT_EQ(legal.at(index++), action);
    for (int action = 0; action < 300; ++action)
      ASSERT_EQ(legal.contains(action), plain.contains(action));
    EXPECT_FALSE(legal.contains(65'536));
  }
}

struct WideAction {
  bool sure = false;
  std::uint16_t move = 0;

  static constexpr void fields(auto&& field) {
    field("sure", &WideAction::sure);
    field("move", &WideAction::move, {.min = 0, .max = 4'671});
  }
};

TEST(WideActions, BothRangeChecksAgreeWithTheFields) {
  const ActionRange valid(type_of<WideAction>());
  EXPECT_EQ(valid.count(), 2 * 4'672);
  Stream luck(1);
  for (int round = 0; round < 5'000; ++round) {
    const ActionBits sure = luck.below(3);
    const ActionBits padding = luck.below(8) == 0 ? 1 : 0;
    const ActionBits move = luck.below(round % 2 == 0 ? 5'000 : 65'536);
    const ActionBits bits = sure | padding << 8 | move << 16;
    const bool expected = sure <= 1 && padding == 0 && move <= 4'671;
    ASSERT_EQ(valid.holds(bits), expected) << bits;
    ASSERT_EQ(valid.holds(Tape(reinterpret_cast<const char*>(&bits), 4)), expected) << bits;
    ASSERT_TRUE(valid.holds(valid.at(luck.next())));
  }
}

TEST(Mcts, TheSameSeedPlaysTheSameMatchAndBeatsRandomPlay) {
  Table table(reversi(), {"mcts:playouts=30", "random"});
  const std::string actions(table.play(1).actions);
  EXPECT_EQ(table.play(1).actions, actions);
  int wins = 0;
  for (Seed seed = 0; seed < 6; ++seed) wins += table.play(seed).placings[1].rank - 1;
  EXPECT_GE(wins, 5);
}

// Both seats want the first to have many discs.
struct SharedReversi : Reversi {
  static int team(const Config& /*config*/, int /*seat*/) { return 0; }
  static Outcome outcome(const State& state, const Config& config, int /*seat*/) {
    return Reversi::outcome(state, config, 0);
  }
};

TEST(Mcts, PlaysForTheScoreWhereThereIsNoOpponent) {
  const Game game = make_game<SharedReversi>("");
  Table table(game, {"mcts:playouts=30", "mcts:playouts=30"});
  for (Seed seed = 0; seed < 3; ++seed) EXPECT_GE(table.play(seed).placings[1].score, 48);
}

struct Heaped {
  float small = 0;
  std::vector<double> large;
  std::vector<std::vector<Stream>> luck;
  std::string name;
  std::unique_ptr<int> engine;

  static constexpr void fields(auto&& field) {
    field("small", &Heaped::small, {.min = -1, .max = 1});
    field("large", &Heaped::large);
    field("luck", &Heaped::luck);
    field("name", &Heaped::name);
  }
};

TEST(HeapFields, AnyValuesSurviveACopyAndJsonBitForBit) {
  for (Seed seed = 0; seed < 200; ++seed) {
    Stream luck(seed);
    Heaped heaped{.small = static_cast<float>(luck.below(2'001) - 1'000) / 1'001,
                  .large = {-0.0, 1e22, 3, std::numeric_limits<double>::infinity()},
                  .luck = {{}, {luck}},
                  .name = std::string(seed, 'x'),
                  .engine = std::make_unique<int>()};
    heaped.large.push_back(std::bit_cast<double>(luck.next() >> 2));
    Object copy(type_of<Heaped>());
    copy = Object(Value::of(heaped));
    const Object read = parse_object(type_of<Heaped>(), json_text(copy.value()), "state");
    ASSERT_EQ(hash_of(read.value().as<Heaped>()), hash_of(heaped)) << json_text(copy.value());
  }
}

TEST(HeapFields, ADifferenceNamesTheItem) {
  const auto found =
      differences(Value::of(Heaped{.large = {1, 0.1}}), Value::of(Heaped{.large = {1, 0.25}}), 9);
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].field + found[0].first + found[0].second, "large[1]0.10.25");
}

TEST(HeapFields, AFloatSettingKeepsToItsRange) {
  Object object(type_of<Heaped>());
  assign(object, "small=.25", "setting");
  EXPECT_EQ(object.value()["small"].real(), 0.25);
  EXPECT_THAT(refusal([&] { assign(object, "small=1.5", "setting"); }), HasSubstr("1 or less"));
  EXPECT_THAT(refusal([&] { assign(object, "small=nan", "setting"); }),
              HasSubstr("must be a number"));
}

}  // namespace
}  // namespace agon
