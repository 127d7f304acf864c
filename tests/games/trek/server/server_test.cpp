#include <gtest/gtest.h>
#include <unistd.h>

#include "games/games.h"
#include "games/trek/server/shared_game.h"
#include "replay/playback.h"
#include "replay/verify.h"
#include "sim/core/hash.h"

namespace agon::shared_trek {
namespace {

using Status = Parsed::Status;

std::string bytes_of(const Message& message) {
  std::string bytes;
  append_message(bytes, message);
  return bytes;
}

class SharedTrek : public testing::Test {
 protected:
  void TearDown() override { remove_all(path_); }

  SharedGame begin(std::vector<std::string> settings) {
    settings.insert(settings.end(), {"start_empty=true", "sized_for=1"});
    const Game& rules = find_game(standard_games(), "trek");
    return {
        *rules.simulate(rules.configure(settings).value(), trek::max_ships), {}, 1, 7, scoreboard_};
  }

  // One tick, with `captain` giving the orders of each ship.
  static void fight(SharedGame& game) {
    const std::unique_ptr<Bot> bot = game.simulation().game().make_bot("captain");
    for (const int ship : game.simulation().acting()) {
      bot->start({game.simulation(), ship, 1});
      game.order(ship, std::bit_cast<trek::Action>(bot->play(&game.view(ship), game.tick())));
    }
    game.step();
  }

  SharedGame crowded_battle() {
    SharedGame game = begin({"teams=2"});
    for (int ship = 0; ship < 20; ++ship) game.join("extra");
    while (game.view(0).enemy_torpedoes.empty() || game.view(0).beams.empty()) fight(game);
    return game;
  }

  // Without the ships that only fill the world.
  std::vector<Score> scores() {
    scoreboard_.save();
    std::vector<Score> all = read_scores(folder_);
    std::erase_if(all, [](const Score& score) { return score.name == "extra"; });
    return all;
  }

  Path path_ = Path(testing::TempDir()) / ("agon-trek-" + std::to_string(getpid()));
  PrivateFolder folder_ = PrivateFolder::make(path_, {}, file::is_ours);
  Scoreboard scoreboard_{folder_};
};

TEST_F(SharedTrek, AViewArrivesWholeAndOnlyOnceItsLastByteHas) {
  const SharedGame game = crowded_battle();
  const std::string bytes = bytes_of(game.view(0));
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    ASSERT_EQ(parse_message(bytes.substr(0, size), master_message_limit).status,
              Status::incomplete);
  }
  const Parsed parsed = parse_message(bytes + "more", master_message_limit);
  ASSERT_EQ(parsed.status, Status::whole);
  EXPECT_EQ(parsed.size, bytes.size());
  EXPECT_EQ(hash_of(std::get<trek::View>(parsed.message)), hash_of(game.view(0)));
}

TEST(Messages, WhatAViewDoesNotListIsNotSent) {
  trek::View used;
  used.public_hash = 1;
  used.me.value.fuel = 2;
  used.enemies.items[0].hull = 3;
  EXPECT_EQ(bytes_of(used), bytes_of(trek::View{}));
}

TEST(Messages, TheLargestFitTheirLimits) {
  trek::View view;
  view.me.present = true;
  const auto fill = [](auto&... lists) { (lists.resize_for_overwrite(lists.capacity), ...); };
  fill(view.allies, view.enemies, view.blurs, view.torpedoes, view.enemy_torpedoes, view.planets,
       view.players, view.beams, view.explosions);
  EXPECT_LE(bytes_of(view).size(), master_message_limit);
  Hello hello;
  fill(hello.name);
  EXPECT_LE(bytes_of(hello).size(), client_message_limit);
}

TEST_F(SharedTrek, AlteredBytesAreRefusedOrMeanExactlyWhatTheySay) {
  const SharedGame game = crowded_battle();
  const std::vector<Message> samples{
      Hello{.name = {"Zoë"}}, Stop{},      trek::Action{}, Farewell{{"bye"}}, Welcome{},
      game.roster(),          game.view(0)};
  Stream luck(1);
  std::array<int, 3> outcomes{};
  for (int trial = 0; trial < 7000; ++trial) {
    std::string bytes = bytes_of(samples[trial % samples.size()]);
    for (int edits = 1 + luck.below(3); edits > 0; --edits) {
      const int at = luck.below(static_cast<int>(bytes.size()));
      bytes[at] = static_cast<char>(luck.below(256));
    }
    const Parsed parsed = parse_message(bytes, master_message_limit);
    ++outcomes[static_cast<int>(parsed.status)];
    if (parsed.status != Status::whole) continue;
    ASSERT_EQ(bytes_of(parsed.message), bytes.substr(0, parsed.size));
  }
  for (const int count : outcomes) EXPECT_GT(count, 100);
}

TEST_F(SharedTrek, AViewThatWouldIndexOutOfRangeIsBad) {
  const SharedGame game = crowded_battle();
  const auto status_after = [&](auto spoil) {
    trek::View view = game.view(0);
    spoil(view);
    return parse_message(bytes_of(view), master_message_limit).status;
  };
  EXPECT_EQ(status_after([](trek::View& view) { view.seat = 29; }), Status::bad);
  EXPECT_EQ(status_after([](trek::View& view) { view.size = 0; }), Status::bad);
  EXPECT_EQ(status_after([](trek::View& view) { view.planets[0].position.x = -1; }), Status::bad);
  EXPECT_EQ(status_after([](trek::View& view) { view.enemy_torpedoes[0].owner = 29; }),
            Status::bad);
}

TEST(Names, AreOneToSixteenPrintableCharacters) {
  for (const char* name : {"a", "Zoë d'Arc", "éééééééééééééééé", "星", "a\"b\\c"}) {
    EXPECT_TRUE(is_name(name)) << name;
  }
  for (const char* text : {"", " ", "a ", "a\tb", "\x1b[2J", "\xc3", "a\xff", "\xc2\x9b",
                           "\xe2\x80\xae", "seventeen letters"}) {
    EXPECT_FALSE(is_name(text)) << text;
  }
  EXPECT_EQ(name_from("a very long bot name", "bot"), "a very long bot");
  EXPECT_EQ(name_from("\x1b", "bot"), "bot");
}

TEST_F(SharedTrek, OrdersStandButAWeaponFiresOnce) {
  SharedGame game = begin({});
  const int ship = game.join("Ada");
  game.step();
  game.order(ship, {.weapon = trek::Weapon::torpedo, .aim = 64});
  game.order(ship, {.speed = 2});
  for (int tick = 0; tick < 20; ++tick) game.step();
  const trek::View& view = game.view(ship);
  EXPECT_EQ(view.me->speed, 2);
  ASSERT_EQ(view.torpedoes.size(), 1);
  EXPECT_EQ(view.torpedoes[0].heading, 64);
}

TEST_F(SharedTrek, TheScoreboardAddsUpToWhatTheGameSaysAndItsReplayVerifies) {
  SharedGame game = begin({"max_ticks=1500", "respawn_ticks=10"});
  game.join("Ada");
  for (int bot = 0; bot < 8; ++bot) game.join("extra");
  while (!game.over()) fight(game);
  const trek::Player ada = game.view(0).players[0];
  ASSERT_GT(ada.deaths, 0);
  ASSERT_GT(ada.kills, 0);
  EXPECT_EQ(scores().at(0).deaths, ada.deaths);
  game.credit_everyone();
  EXPECT_EQ(scores(),
            (std::vector<Score>{{"Ada", 1, ada.score, ada.kills, ada.deaths, ada.score}}));
  EXPECT_FALSE(verify(*simulate(game.replay()), game.replay()));
}

TEST_F(SharedTrek, TwoMastersWithOneScoreboardNeverGiveAGameTheSameNumber) {
  Scoreboard other(folder_);
  EXPECT_EQ(scoreboard_.next_game(0), 1);
  EXPECT_EQ(other.next_game(0), 2);
  EXPECT_EQ(scoreboard_.next_game(0), 3);
  EXPECT_EQ(other.next_game(9), 10);
}

TEST_F(SharedTrek, AJoinerIsNotCreditedWithTheTeamsEarlierScore) {
  SharedGame game = begin({"teams=2"});
  for (int bot = 0; bot < 2; ++bot) game.join("extra");
  while (game.view(0).players[0].score == 0) fight(game);
  const int ship = game.join("Ada");
  ASSERT_GT(game.view(ship).players[ship].score, 0);
  game.leave(ship);
  EXPECT_EQ(scores(), (std::vector<Score>{{"Ada", 1}}));
}

}  // namespace
}  // namespace agon::shared_trek
