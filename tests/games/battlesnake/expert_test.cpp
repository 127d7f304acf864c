#include <gtest/gtest.h>

#include "games/battlesnake/bots/expert/search.h"
#include "os/allocations/count.h"
#include "runtime/table.h"
#include "runtime/text.h"
#include "tests/sim/battlesnake/position.h"
#include "tests/support/duel.h"

namespace agon::battlesnake::expert {
namespace {

RatedMove think(const Position& position, int nodes) {
  Search search(position.config(), trained_networks(), /*seat=*/0, {nodes}, /*seed=*/1);
  return search.best_move(position.state(), {nodes});
}

TEST(Expert, BeatsTheTopOfTheLadderAndIsNotOnIt) {
  EXPECT_GE(duel(game(), "expert:nodes=200", "monte-carlo", 5).won, 0.8);
  EXPECT_FALSE(choose_named("bot", "expert", game().bots).on_ladder);
}

TEST(Expert, BeatsTerritoryOverAllRulesetsMapsAndSizes) {
  std::vector<Words> rulesets;
  for (const auto name : names_of(Ruleset{})) rulesets.push_back({fmt::format("ruleset={}", name)});
  std::vector<Words> maps;
  for (std::size_t map = 0; map < names_of(Map{}).size(); ++map) {
    maps.push_back(settings_for(static_cast<Map>(map), 11));
  }
  const std::vector<Words> sizes{{"width=5", "height=5"},
                                 {"width=6", "height=20"},
                                 {"width=15", "height=15"},
                                 {"width=19", "height=19"},
                                 {"width=25", "height=25"}};
  for (const std::vector<Words>& variants : {rulesets, maps, sizes}) {
    double lost = 0;
    for (Words settings : variants) {
      settings.emplace_back("max_ticks=200");
      lost += duel(game(), "territory", "expert:nodes=100", 1, settings).won;
    }
    EXPECT_LE(lost / static_cast<double>(variants.size()), 0.2) << variants[0][0];
  }
}

TEST(Expert, AloneItOutlivesItsHealthManyTimes) {
  Table table(game(), {"expert:nodes=200"}, {"width=7", "height=7", "max_ticks=500"});
  EXPECT_EQ(table.play(1).ticks, 500);
}

TEST(Expert, ClosesTheLidOnASnakeAlongTheWall) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[6,1],[5,1],[4,1],[3,1],[2,1],[1,1]]},
                    {"body":[[5,0],[4,0],[3,0],[2,0],[1,0]]}]})");
  const RatedMove best = think(position, 500);
  EXPECT_EQ(best.move, Move::down);
  EXPECT_EQ(best.score, won - 1);
}

TEST(Expert, GamblesWhenEveryMoveLosesToARivalWhoKnowsIt) {
  // Down is a dead end, though it lasts longer. Up gets away unless the longer rival guesses right.
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[0,2],[1,2],[1,1],[1,0],[2,0],[3,0],[4,0],[5,0],[6,0]]},
                    {"body":[[0,4],[0,5],[0,6],[0,7],[0,8],[0,9],[1,9],[2,9],[3,9],[4,9]]}]})");
  const RatedMove best = think(position, 5000);
  EXPECT_LT(best.score, -max_judged);
  EXPECT_EQ(best.move, Move::up);
}

TEST(Expert, DoesNotExpectARivalToGiveItsLifeInALaterTurn) {
  // A rival of the same length can meet it at the end of its corridor, while a third looks on.
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[0,1],[0,0],[1,0],[1,1],[1,2],[2,2],[2,1],[2,0],[3,0]]},
                    {"body":[[0,5],[0,6],[0,7],[0,8],[0,9],[1,9],[2,9],[3,9],[4,9]]},
                    {"body":[[9,9],[9,8],[9,7]]}]})");
  EXPECT_FALSE(is_decided(think(position, 5000).score));

  Search reviewer(position.config(), trained_networks(), /*seat=*/0, {5000}, /*seed=*/1);
  EXPECT_EQ(reviewer.rate_moves(position.state(), {5000})[0].score, 2 - won);
}

TEST(Expert, LeavesFoodForWhichItMightMeetAnEqualHeadOn) {
  const auto position = Position::from_json(
      R"({"snakes":[{"health":20,"body":[[4,5],[3,5],[2,5]]},{"body":[[6,5],[7,5],[8,5]]},
                    {"body":[[9,9],[9,8],[9,7]]}],"food":[[5,5]]})");
  EXPECT_NE(think(position, 5000).move, Move::right);
}

TEST(Expert, JudgesAPositionAlikeAtTheRootAndDownALine) {
  for (const Words& settings : {Words{}, Words{"ruleset=wrapped"}, Words{"ruleset=constrictor"},
                                Words{"width=19", "height=19"}}) {
    const Position position(3, settings);
    const Config& config = position.config();
    const auto along = make_evaluator(config, trained_networks());
    const auto afresh = make_evaluator(config, trained_networks());
    Stream luck(1);
    for (Seed seed = 0; seed < 20; ++seed) {
      position->reset(seed);
      Line line(config);
      Line fresh_line(config);
      line.start(position.state());
      along->start(position.state());
      for (int ply = 0; ply < max_plies; ++ply) {
        Turn turn{};
        for (const int seat : Seats{line.at(ply).living}) {
          const auto moves = open_moves(line.at(ply), config, seat);
          turn[seat] = moves[luck.below(moves.size())];
        }
        const State& state = line.play(ply, turn);
        if (!is_alive(state, 0)) break;
        along->follow(state, ply + 1);
        afresh->start(state);
        ASSERT_EQ(along->score(state, ply + 1, 0), afresh->score(state, 0, 0));
        fresh_line.start(state);
        if (state.living == 0b111) {
          ASSERT_EQ(line.key(ply + 1), fresh_line.key(0));
        }
      }
    }
  }
}

TEST(Expert, MakesTheSameMovesOnEveryTarget) {
  for (Words settings : {Words{"map=royale", "shrink_every=5"}, Words{"ruleset=wrapped"},
                         Words{"width=15", "height=15"}}) {
    settings.emplace_back("max_ticks=30");
    for (const int seats : {2, 3}) {
      Table table(game(), Words(seats, "expert:nodes=60"), settings);
      const std::string actions(table.play(1).actions);
      EXPECT_GT(actions.size(), 20U);
      on_every_target([&] { EXPECT_EQ(table.play(1).actions, actions) << settings[0]; });
    }
  }
}

TEST(Expert, AllocatesNothingForAMove) {
  for (const char* spec : {"expert:nodes=2000", "expert:ms=1"}) {
    const Position position(4, {});
    position->reset(1);
    const auto bot = game().make_bot(spec);
    const std::int64_t at_first = allocation_count();
    bot->start({*position, 0, 1, 0});
    const std::int64_t before = allocation_count();
    ASSERT_GT(before, at_first);
    bot->play(position->view(0).data(), 0);
    EXPECT_EQ(allocation_count(), before) << spec;
  }
}

}  // namespace
}  // namespace agon::battlesnake::expert
