#include <gtest/gtest.h>

#include "bots/action_json.h"
#include "bots/process/turn_writer.h"
#include "games/games.h"
#include "runtime/actions.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"

namespace agon {
namespace {

// A built-in bot that compares each message with one that is written from nothing.
class Witness final : public Bot {
 public:
  Witness(std::unique_ptr<Bot> player, TurnWriter& writer)
      : player_(std::move(player)), writer_(writer) {}

  void start(const Seating& seating) override {
    simulation_ = &seating.simulation;
    seat_ = seating.seat;
    writer_.begin_match();
    player_->start(seating);
  }

  ActionBits play(const void* view, int tick) override {
    const std::string message(writer_.message(*simulation_, seat_, view, tick, 7 + seat_));
    const bool counts_turns = simulation_->game().extensions.find<TurnCount>() != nullptr;
    const std::string turn = counts_turns ? fmt::format("\"turn\":{},", tick) : "";
    EXPECT_EQ(message,
              fmt::format("{{\"type\":\"turn\",\"tick\":{},{}\"view\":{},\"bank_ms\":{}}}\n", tick,
                          turn, json_text(simulation_->plain_view(seat_)), 7 + seat_));
    return player_->play(view, tick);
  }

 private:
  std::unique_ptr<Bot> player_;
  TurnWriter& writer_;
  const Simulation* simulation_ = nullptr;
  int seat_ = 0;
};

TEST(TurnWriter, GivesEachSeatItsWholeViewOnEveryTick) {
  TurnWriter writer;
  for (const Game& game : standard_games()) {
    const int seats = std::min(game.max_seats, 4);
    std::vector<std::unique_ptr<Bot>> bots(seats);
    for (auto& bot : bots)
      bot = std::make_unique<Witness>(game.make_bot(game.bots[2].name), writer);
    const std::vector<std::string> settings{"max_ticks=400"};
    Table table(game.simulate(game.configure(settings).value(), seats), std::move(bots));
    for (Seed seed = 0; seed < 3; ++seed) ASSERT_GT(table.play(seed).ticks, 0);
  }
}

TEST(TurnWriter, SharesNoMessageBetweenMatches) {
  const Table table(find_game(standard_games(), "battlesnake"), {"random", "random"});
  Simulation& simulation = table.simulation();
  TurnWriter writer;
  const auto opening = [&](Seed seed, int seat) {
    simulation.reset(seed);
    writer.begin_match();
    return std::string(writer.message(simulation, seat, simulation.view(seat).data(), 0, 0));
  };
  const std::string first = opening(1, 0);
  EXPECT_NE(opening(2, 1), first);
}

std::optional<ActionBits> unless_refused(auto parse) {
  try {
    return parse();
  } catch (const Error&) {
    return std::nullopt;
  }
}

TEST(ParseAction, TakesAndRefusesWhatTheGeneralReaderDoes) {
  const std::vector<std::string> values{
      R"("up")", R"("UP")", R"("phaser")", R"("")", "true", "false", "null", "0",  "1", "9",
      "10",      "255",     "256",         "-1",    "1.0",  "1e99",  "[]",   "{}", "",  "\"\xff\""};
  std::vector<std::string> texts = values;
  for (const char* key : {"move", "Move", "pepper", "heading", "speed", "weapon", "other"}) {
    for (const std::string& value : values)
      texts.push_back(fmt::format("{{\"{}\":{}}}", key, value));
  }
  texts.emplace_back(R"({"heading":64,"speed":6,"weapon":"phaser","aim":60,"speed":2})");
  for (const Game& game : standard_games()) {
    const Type& type = *game.action_type;
    for (const std::string& text : texts) {
      const auto expected = unless_refused([&] {
        ActionBits bits = 0;
        std::memcpy(&bits, parse_object(type, text, "action").data(), type.size);
        return bits;
      });
      EXPECT_EQ(unless_refused([&] { return parse_action(type, text); }), expected)
          << game.name << ": " << text;
    }
  }
}

TEST(ActionRange, JudgesEachByteByItself) {
  Stream luck(1);
  for (const Game& game : standard_games()) {
    const std::size_t size = game.action_type->size;
    const ActionRange range(*game.action_type);
    for (int trial = 0; trial < 20'000; ++trial) {
      std::array<char, sizeof(ActionBits)> bytes{};
      for (int change = 0; change < 3; ++change) {
        const int place = luck.below(bytes.size());
        bytes[place] = static_cast<char>(luck.below(change == 0 ? 256 : 4));
      }
      const Tape all(bytes.data(), bytes.size());
      ASSERT_EQ(
          range.holds(std::bit_cast<ActionBits>(bytes)),
          range.holds(all.substr(0, size)) && all.find_first_not_of('\0', size) == Tape::npos);
    }
  }
}

}  // namespace
}  // namespace agon
