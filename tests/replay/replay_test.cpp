#include <gmock/gmock.h>

#include "games/games.h"
#include "replay/agr.h"
#include "replay/notes.h"
#include "replay/packing.h"
#include "replay/playback.h"
#include "replay/verify.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"
#include "tests/support/refusal.h"

namespace agon {
namespace {

using testing::HasSubstr;

Replay record(const Game& game, int max_ticks) {
  const std::vector<std::string> bots(2, "random");
  Table table(game, bots, {"max_ticks=" + std::to_string(max_ticks)});
  const PlayedMatch& played = table.play(7);
  return {.game = &game,
          .settings = json_text(table.simulation().config()),
          .bots = bots,
          .seed = 7,
          .ticks = played.ticks,
          .actions = std::string(played.actions),
          .hash = table.simulation().hash(),
          .placings = played.placings};
}

TEST(Packing, AnyTapeSurvivesARoundTrip) {
  Stream stream(1);
  std::string packed;
  std::string unpacked;
  for (int round = 0; round < 400; ++round) {
    std::string tape(stream.below(round % 2 == 0 ? 40 : 4000), '\0');
    const int bound = 1 << stream.below(9);
    for (char& byte : tape) byte = static_cast<char>(stream.below(bound));
    pack_actions(tape, packed);
    unpack_actions(packed, tape.size(), unpacked);
    ASSERT_EQ(unpacked, tape);

    packed[stream.below(static_cast<int>(packed.size()))] ^= 1;
    ASSERT_THAT(refusal([&] { unpack_actions(packed, tape.size(), unpacked); }),
                HasSubstr("damaged"));
  }
}

TEST(Packing, FourDirectionsTakeTwoBitsEach) {
  std::string packed;
  pack_actions(std::string(320, '\3'), packed);
  EXPECT_EQ(packed.size(), 1U + 80 + 4);
}

TEST(Playback, SeekingAnywhereGivesTheStateThatSteppingDoes) {
  for (const Game& game : standard_games()) {
    const Replay replay = record(game, 700);
    const std::vector<std::uint32_t> hashes = hash_each_tick(replay);
    Playback playback(replay);
    Stream stream(1);
    for (int round = 0; round < 50; ++round) {
      const int tick = stream.below(replay.ticks + 1);
      playback.seek(tick);
      ASSERT_EQ(playback.simulation().hash() >> 32, hashes[tick]) << game.name << " tick " << tick;
    }
  }
}

TEST(Verify, NoticesEachKindOfFalseRecord) {
  const Replay honest = record(find_game(standard_games(), "snake"), 50);
  const auto reason = [&](auto falsify) {
    Replay replay = honest;
    falsify(replay);
    return verify(*simulate(replay), replay).value_or(Mismatch{}).reason;
  };
  EXPECT_EQ(reason([](Replay&) {}), "");
  EXPECT_THAT(reason([](Replay& replay) { ++replay.seed; }), HasSubstr("final hash"));
  EXPECT_THAT(reason([](Replay& replay) { ++replay.placings[1].score; }), HasSubstr("scores"));
  EXPECT_THAT(reason([](Replay& replay) {
                replay.forfeits.push_back({3, 0});
              }),
              HasSubstr("final hash"));
  EXPECT_THAT(reason([](Replay& replay) { replay.settings = R"({"max_ticks":20})"; }),
              HasSubstr("goes on"));
  EXPECT_THAT(reason([](Replay& replay) { replay.settings = R"({"max_ticks":60})"; }),
              HasSubstr("not over"));
}

TEST(Agr, EveryGameSurvivesARoundTrip) {
  for (const Game& game : standard_games()) {
    Replay replay = record(game, 60);
    replay.notes.push_back({{"a \"log\"\n", 2}, 1});
    add_series(replay, 0, {"eval", {{0, -0.1}, {1, 1e300}, {7, 3}}});
    add_mark(replay, {9, 1, "later"});
    add_mark(replay, {2, 0, "sooner"});
    const std::string text = agr_text(replay);
    const AgrContents read = parse_agr(text, standard_games());
    EXPECT_EQ(read.replay.notes[0].series, replay.notes[0].series);
    EXPECT_EQ(read.replay.marks, (std::vector<Mark>{{2, 0, "sooner"}, {9, 1, "later"}}));
    EXPECT_TRUE(read.checksum_holds);
    EXPECT_FALSE(verify(*simulate(read.replay), read.replay));
    EXPECT_EQ(agr_text(read.replay), text);
  }
}

TEST(Agr, EveryCutIsCalledIncomplete) {
  const std::string text = agr_text(record(standard_games()[0], 5));
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    ASSERT_THAT(refusal([&] { parse_agr(text.substr(0, size), standard_games()); }),
                HasSubstr("incomplete"))
        << size;
  }
}

TEST(Agr, NoChangedByteGoesUnnoticed) {
  const std::string text = agr_text(record(standard_games()[0], 5));
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::string changed = text;
    changed[at] ^= 1;
    ASSERT_NE(refusal([&] { parse_agr(changed, standard_games()).require_unaltered(); }), "") << at;
  }
}

}  // namespace
}  // namespace agon
