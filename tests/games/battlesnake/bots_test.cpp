#include <gtest/gtest.h>

#include <map>

#include "runtime/table.h"
#include "tests/sim/battlesnake/position.h"
#include "tests/support/duel.h"

namespace agon::battlesnake {
namespace {

const Words thinking_bots{"greedy", "territory", "monte-carlo"};

std::map<Move, int> choices(const std::string& spec, const Position& position, int tries) {
  const auto bot = game().make_bot(spec);
  std::map<Move, int> counts;
  for (int seed = 0; seed < tries; ++seed) {
    bot->start({*position, 0, static_cast<Seed>(seed), 0});
    ++counts[static_cast<Move>(bot->play(position->view(0).data(), 0))];
  }
  return counts;
}

TEST(Ladder, EachBotBeatsTheOneBelow) {
  EXPECT_GE(duel(game(), "greedy", "random", 100).won, 0.6);
  EXPECT_GE(duel(game(), "territory", "greedy", 100).won, 0.6);
  EXPECT_GE(duel(game(), "monte-carlo", "territory", 40).won, 0.6);
}

TEST(RandomBot, PicksEvenlyAmongTheSafeMovesOrElseAmongAll) {
  using enum Move;
  const std::vector<std::pair<std::string, std::vector<Move>>> cases{
      {"[5,5],[5,5],[5,5]", {up, down, left, right}},
      {"[5,5],[5,4],[5,3]", {up, left, right}},
      {"[0,5],[1,5],[2,5]", {up, down}},
      {"[0,0],[1,0],[1,1],[0,1]", {up}},
      {"[0,0],[1,0],[1,1],[0,1],[0,1]", {up, down, left, right}}};
  for (const auto& [body, moves] : cases) {
    auto counts =
        choices("random", Position::from_json(R"({"snakes":[{"body":[)" + body + "]}]}"), 6000);
    EXPECT_EQ(counts.size(), moves.size()) << body;
    for (const Move move : moves) EXPECT_NEAR(counts[move], 6000.0 / moves.size(), 150) << body;
  }
}

TEST(ThinkingBots, LeaveFoodThatALongerRivalCanReach) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[4,5],[3,5],[2,5]]},{"body":[[6,5],[7,5],[8,5],[9,5]]}],
          "food":[[5,5]]})");
  for (const std::string& bot : thinking_bots) {
    EXPECT_FALSE(choices(bot, position, 10).contains(Move::right)) << bot;
  }
}

TEST(ThinkingBots, EatOnTheirLastBreath) {
  const auto position =
      Position::from_json(R"({"snakes":[{"health":1,"body":[[1,0],[2,0],[3,0]]}],"food":[[0,0]]})");
  for (const std::string& bot : thinking_bots) {
    EXPECT_EQ(choices(bot, position, 10)[Move::left], 10) << bot;
  }
}

TEST(MonteCarlo, OutlastsRandomSnakesInEveryRulesetAndOnLargeBoards) {
  std::vector<Words> variants{{"width=25", "height=25"}, {"width=6", "height=20"}};
  for (const auto name : names_of(Ruleset{})) variants.push_back({fmt::format("ruleset={}", name)});
  for (Words settings : variants) {
    settings.emplace_back("max_ticks=200");
    EXPECT_LE(duel(game(), "random", "monte-carlo:rollouts=16", 4, settings).won, 0.125)
        << settings[0];
  }
}

TEST(MonteCarlo, MakesTheSameMovesOnEveryTarget) {
  Table table(game(), {"monte-carlo:rollouts=21", "territory", "greedy"}, {"max_ticks=100"});
  const std::string actions(table.play(1).actions);
  EXPECT_GT(actions.size(), 100U);
  on_every_target([&] { EXPECT_EQ(table.play(1).actions, actions); });
}

}  // namespace
}  // namespace agon::battlesnake
