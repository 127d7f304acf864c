#include "games/battlesnake/review/review.h"

#include <gtest/gtest.h>

#include "games/battlesnake/review/prover.h"
#include "replay/playback.h"
#include "tests/sim/battlesnake/position.h"

namespace agon::battlesnake::review {
namespace {

// What a proof claims, with no shortcut: every move of every snake, and after each turn no new food
// or an item on any cell that the rules allow.
struct Exhaustive {
  const Config& config;
  int seat = 0;
  bool with_food = true;

  [[nodiscard]] bool loses(const State& state, std::span<const Move> moves, int turns) const {
    for (int replies = 0; replies < 1 << 2 * (config.seats - 1); ++replies) {
      expert::Turn turn{};
      for (int place = 1; place < config.seats; ++place) {
        turn[(seat + place) % config.seats] = static_cast<Move>(replies >> 2 * (place - 1) & 3);
      }
      const auto is_beaten = [&](Move move) {
        turn[seat] = move;
        State next = state;
        Battlesnake::step_without_chance(next, config, turn);
        return is_lost(next, turns - 1);
      };
      if (std::ranges::all_of(moves, is_beaten)) return true;
    }
    return false;
  }

  [[nodiscard]] bool is_lost(const State& state, int turns) const {
    if (!is_alive(state, seat)) return state.living != 0;
    if (turns == 0 || Battlesnake::over(state, config)) return false;
    if (!loses(state, all_moves, turns)) return false;
    for (int cell = 0; with_food && cell < config.width * config.height; ++cell) {
      const int spot = config.spot_by_index[cell];
      if (single::barred_to_food(state, config, spot)) continue;
      State fed = state;
      single::put_food(fed, spot, true);
      if (!loses(fed, all_moves, turns)) return false;
    }
    return true;
  }
};

// Some turns into a random match. Now and then a snake is made hungry, so that food matters.
std::optional<State> random_position(const Config& config, Stream& luck) {
  State state;
  Battlesnake::reset(state, config, luck.next());
  NoProbe probe;
  for (int turns = 3 + luck.below(20); turns > 0; --turns) {
    expert::Turn turn{};
    for (const int seat : Seats{state.living}) {
      const auto moves = expert::open_moves(state, config, seat);
      turn[seat] = moves[luck.below(moves.size())];
    }
    Battlesnake::step(state, config, turn, probe);
    if (!is_alive(state, 0) || Battlesnake::over(state, config)) return std::nullopt;
  }
  for (const int seat : Seats{state.living}) {
    if (luck.below(3) == 0) state.snakes[seat].health = 2 + luck.below(3);
  }
  return state;
}

struct Counts {
  int lost = 0;  // after two turns or more
  int proven = 0;
  int saved_by_food = 0;
};

void compare_with_exhaustive_search(const Position& board, int turns, int positions,
                                    Counts& counts) {
  const Config& config = board.config();
  Prover prover(config);
  Stream luck(1);
  while (positions > 0) {
    const std::optional<State> state = random_position(config, luck);
    if (!state) continue;
    --positions;
    for (const Move move : all_moves) {
      const auto loses = [&](int within, bool with_food) {
        return Exhaustive{config, 0, with_food}.loses(*state, {&move, 1}, within);
      };
      const std::optional<int> proof = prover.turns_to_lose(*state, 0, move, turns, 1'000'000);
      board.set_state(*state);
      const bool lost = loses(proof.value_or(turns), /*with_food=*/true);
      ASSERT_TRUE(lost || !proof) << name_of(move) << " in " << board.json();
      if (proof == 1) continue;
      counts.lost += lost ? 1 : 0;
      counts.proven += proof ? 1 : 0;
      counts.saved_by_food += !lost && loses(turns, /*with_food=*/false) ? 1 : 0;
    }
  }
}

TEST(Prover, AgreesWithExhaustiveSearchOnSmallBoards) {
  Counts counts;
  compare_with_exhaustive_search({2, {"width=4", "height=4"}}, 4, 150, counts);
  compare_with_exhaustive_search({2, {"width=5", "height=4"}}, 4, 60, counts);
  compare_with_exhaustive_search({3, {"width=5", "height=5"}}, 3, 20, counts);
  compare_with_exhaustive_search({2, {"width=4", "height=4", "ruleset=wrapped"}}, 3, 60, counts);
  compare_with_exhaustive_search({2, {"width=5", "height=5", "ruleset=constrictor"}}, 4, 30,
                                 counts);
  EXPECT_GT(counts.proven, 60);
  EXPECT_GE(counts.proven, counts.lost * 3 / 4);  // it allows for more food than can appear
  EXPECT_GT(counts.saved_by_food, 30);
}

// Seat 0 lies along a corridor of its own making, with the mouth of it just below its head.
constexpr std::string_view before_a_dead_end =
    R"({"snakes":[{"body":[[0,4],[1,4],[1,3],[1,2],[1,1],[1,0],[2,0],[3,0],[4,0],[5,0],[6,0],[7,0],
                           [8,0],[9,0]]},
                  {"body":[[8,8],[8,9],[8,10]]}],"food":[[10,10]]})";

TEST(Prover, StopsAtTheLastTickAndBeforeTheNextShrink) {
  const auto turns = [](const Words& settings) {
    const auto position = Position::from_json(before_a_dead_end, settings);
    return Prover(position.config()).turns_to_lose(position.state(), 0, Move::down, 20, 1'000'000);
  };
  EXPECT_EQ(turns({}), 5);
  EXPECT_EQ(turns({"max_ticks=4"}), std::nullopt);
  EXPECT_EQ(turns({"ruleset=royale", "shrink_every=5"}), 5);
  EXPECT_EQ(turns({"ruleset=royale", "shrink_every=4"}), std::nullopt);
}

TEST(Review, BlamesTheLastTurnWithAWayOutAndNotTheDeath) {
  using enum Move;
  const auto position = Position::from_json(before_a_dead_end);
  const std::array moves{down, down, down, down, down, left, down, up, down, up};
  const Replay replay{.game = &game(),
                      .settings = "{}",
                      .bots = {"a", "b"},
                      .start = position.json(),
                      .ticks = 5,
                      .actions = std::string(tape_of(moves))};
  const Review review = review_match(replay, Seats::first(1), /*nodes=*/200);
  ASSERT_EQ(review.blunders.size(), 1U);
  const Blunder& blunder = review.blunders[0];
  EXPECT_EQ(blunder.tick, 0);
  EXPECT_EQ(blunder.played, down);
  EXPECT_EQ(blunder.better, std::vector{up});
  EXPECT_EQ(blunder.out_within, 5);
  EXPECT_TRUE(blunder.fatal);
  EXPECT_GT(review.chances[0].samples[0].value, 20);
  EXPECT_EQ(review.chances[0].samples[1].value, 0);
}

}  // namespace
}  // namespace agon::battlesnake::review
