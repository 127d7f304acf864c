#include <gtest/gtest.h>

#include <deque>
#include <map>

#include "runtime/table.h"
#include "sim/battlesnake/territory.h"
#include "tests/sim/battlesnake/position.h"

namespace agon::battlesnake {
namespace {

struct Variant {
  int seats;
  Words settings;
};

const std::vector<Variant> variants{
    {2, {}},
    {4, {"map=royale", "ruleset=wrapped", "shrink_every=2"}},
    {4, {"map=empty", "ruleset=constrictor"}},
    {3, {"map=hz_rings"}},
    {3, {"map=snail_mode"}},
    {4, {"map=hz_castle_wall", "hazard_damage=5"}},
    {4, {"minimum_food=5"}},
    {16, {"food_chance=60"}},
    {3, {"ruleset=solo", "width=7", "height=7", "food_chance=0", "minimum_food=0"}},
    {4, {"ruleset=royale", "shrink_every=1", "hazard_damage=2", "width=16", "height=8"}},
    {2, {"ruleset=royale", "shrink_every=3", "hazard_damage=-5", "max_ticks=40"}},
    {5, {"ruleset=wrapped", "width=5", "height=25"}},
    {3, {"ruleset=wrapped", "width=25", "height=3", "minimum_food=60"}},
    {4, {"ruleset=constrictor", "width=7", "height=7"}},
    {1, {"ruleset=wrapped_constrictor", "width=3", "height=3"}},
    {8, {"ruleset=wrapped", "width=19", "height=19"}},
    {3, {"width=16", "height=14"}},
    {2, {"width=15", "height=8"}},
    {2, {"width=5", "height=25"}},
    {2, {"width=4", "height=9"}},
    {6, {"width=25", "height=25"}},
    {6, {"ruleset=wrapped", "width=25", "height=25"}}};

std::vector<Move> moves_of(Tape tape) {
  std::vector<Move> moves;
  for (const char move : tape) moves.push_back(static_cast<Move>(move));
  return moves;
}

TEST(Batch, UsesVectorsWhereTheCpuAndTheBoardAllow) {
  EXPECT_EQ(batch_engine(Position(2, {"width=13", "height=10"}).config()).lanes, 1);
  if ((hwy::SupportedTargets() & HWY_AVX2) == 0) GTEST_SKIP() << "no AVX2";
  const auto engines = engines_for(Position(2, {"width=16", "height=8"}).config());
  EXPECT_EQ(std::ranges::count(engines, "AVX2", &BatchEngine::name), 1);
  for (const char* map : {"map=standard", "map=royale", "map=empty"}) {
    EXPECT_GT(batch_engine(Position(4, {map}).config()).lanes, 1) << map;
  }
}

TEST(Batch, WholeMatchesEndAsTheyDoSinglyOnEveryTarget) {
  for (const auto& [seats, settings] : variants) {
    constexpr int matches = 37;
    const std::size_t share = 600 * static_cast<std::size_t>(seats);
    Table table(game(), Words(seats, "random"), settings);
    const Position position(seats, settings);
    std::vector<State> starts;
    std::vector<Move> moves;
    std::vector<std::string> ends;
    for (Seed seed = 0; seed < matches; ++seed) {
      std::string tape(table.play(seed).actions);
      tape.resize(share);
      // Lanes start on different turns.
      position->reset(seed);
      const std::size_t head_start = std::min<std::size_t>(seed % 3, 1) * seats;
      position->step(Tape(tape).substr(0, head_start));
      tape = tape.substr(head_start) + std::string(head_start, '\0');
      starts.push_back(position.state());
      std::ranges::copy(moves_of(tape), std::back_inserter(moves));
      position->step(tape);
      ends.push_back(position.json());
    }
    for (const BatchEngine& engine : engines_for(position.config())) {
      std::vector<State> states = starts;
      engine.step(states, position.config(), moves, Chance::on);
      for (int match = 0; match < matches; ++match) {
        position.set_state(states[match]);
        ASSERT_EQ(position.json(), ends[match]) << engine.name << ", match " << match;
      }
    }
  }
}

// A round trip of a 16x8 board: along the bottom row, then up and down the columns back again.
Move round_trip(Cell at) {
  if (at.y == 0) return at.x < 15 ? Move::right : Move::up;
  if (at.x % 2 == 1) return at.y < 7 ? Move::up : Move::left;
  return at.y > 1 || at.x == 0 ? Move::down : Move::left;
}

TEST(Batch, FollowsASnakeUntilItFillsTheBoard) {
  const Position position(1, {"width=16", "height=8", "minimum_food=3"});
  position->reset(1);
  const State start = position.state();
  std::vector<Move> moves;
  while (!position->over()) {
    moves.push_back(round_trip(position.config().cell_of[position.state().snakes[0].head]));
    position->step(tape_of(std::span(moves).last(1)));
    if (moves.size() % 250 != 0 && !position->over()) continue;
    const std::string expected = position.json();
    const State reached = position.state();
    for (const BatchEngine& engine : engines_for(position.config())) {
      State state = start;
      engine.step({&state, 1}, position.config(), moves, Chance::on);
      position.set_state(state);
      ASSERT_EQ(position.json(), expected) << engine.name;
    }
    position.set_state(reached);
  }
  EXPECT_GE(position.state().snakes[0].length, 126);
}

TEST(Batch, RandomPlayAndRolloutsAreTheSameForEveryLaneCount) {
  std::vector games = variants;
  games.push_back({3, {"map=hz_columns", "hazard_damage=100"}});
  for (const auto& [seats, settings] : games) {
    const Position position(seats, settings);
    position->reset(1);
    const Config& config = position.config();
    const Rollouts rollouts{seats - 1, Move::left, /*count=*/45, /*depth=*/60, Stream(2)};
    const std::int64_t turns = single_engine().play_randomly(config, Stream(3), 50);
    const Tally tally = single_engine().roll_out(position.state(), config, rollouts);
    EXPECT_GT(turns, 50);
    for (const BatchEngine& engine : engines_for(config)) {
      EXPECT_EQ(engine.play_randomly(config, Stream(3), 50), turns) << engine.name;
      EXPECT_EQ(engine.roll_out(position.state(), config, rollouts), tally) << engine.name;
    }
  }
}

TEST(Batch, RolloutsStartWithTheGivenMove) {
  const auto position = Position::from_json(
      R"({"snakes":[{"body":[[0,5],[1,5],[2,5]]},{"health":2,"body":[[9,9],[9,8],[9,7]]}]})",
      {"minimum_food=0", "food_chance=0"});
  const auto roll_out = [&](Move move) {
    return batch_engine(position.config())
        .roll_out(position.state(), position.config(), {0, move, /*count=*/20, /*depth=*/5, {}});
  };
  EXPECT_EQ(roll_out(Move::left), (Tally{0, 0}));
  EXPECT_EQ(roll_out(Move::up), (Tally{100, 20}));
}

TEST(Batch, RandomMatchesLastAsLongAsInOtherEngines) {
  for (const auto& [seats, mean_turns] : {std::pair(4, 80.3), std::pair(2, 69.5)}) {
    const BatchRun run =
        game().play_batch(Position(seats, {"food_chance=16"})->config(), 1, 40'000);
    EXPECT_NEAR(static_cast<double>(run.ticks) / static_cast<double>(run.matches), mean_turns, 0.8);
  }
}

// Moves from any of `heads` to each cell that can be reached, by breadth-first search.
std::map<int, int> distances(const Position& position, const std::vector<int>& heads,
                             Maybe<Move> first_move) {
  const Config& config = position.config();
  std::map<int, int> found;
  std::deque<std::pair<int, int>> queue;
  for (const int head : heads) queue.emplace_back(head, 0);
  for (; !queue.empty(); queue.pop_front()) {
    const auto [from, distance] = queue.front();
    for (const Move move : all_moves) {
      if (distance == 0 && first_move && move != *first_move) continue;
      const Cell cell = config.cell_of[from];
      Cell next = cell_at(cell.x + (move == Move::right) - (move == Move::left),
                          cell.y + (move == Move::up) - (move == Move::down));
      if (config.wrapped) next = cell_at(wrap(next.x, config.width), wrap(next.y, config.height));
      const int spot = spot_of(config, next);
      if ((position.state().cells[spot] & blocked_bit) != 0) continue;
      if (found.emplace(spot, distance + 1).second) queue.emplace_back(spot, distance + 1);
    }
  }
  return found;
}

Territory searched(const Position& position, int seat, Seats rivals, Maybe<Move> first_move) {
  const State& state = position.state();
  std::vector<int> heads;
  for (const int rival : rivals) heads.push_back(state.snakes[rival].head);
  const auto theirs = distances(position, heads, {});
  Territory land{.rivals = static_cast<int>(theirs.size())};
  for (const auto& [spot, distance] : distances(position, {state.snakes[seat].head}, first_move)) {
    const bool shared = theirs.contains(spot);
    if (shared && theirs.at(spot) < distance) continue;
    ++(shared && theirs.at(spot) == distance ? land.contested : land.own);
    land.rivals -= shared ? 1 : 0;
    if ((state.cells[spot] & food_bit) == 0) continue;
    if (land.food_distance == 0 || distance < land.food_distance) land.food_distance = distance;
  }
  return land;
}

TEST(Territory, AgreesWithBreadthFirstSearch) {
  std::vector boards(std::begin(variants), std::end(variants));
  // Around the sizes at which a board needs more vectors.
  for (const char* width : {"width=15", "width=16", "width=17", "width=25"}) {
    for (const char* height : {"height=8", "height=16", "height=17", "height=20", "height=21"}) {
      for (const char* ruleset : {"ruleset=standard", "ruleset=wrapped"})
        boards.push_back({3, {width, height, ruleset, "minimum_food=9"}});
    }
  }
  for (const auto& [seats, settings] : boards) {
    Table table(game(), Words(seats, "random"), settings);
    const Position position(seats, settings);
    for (Seed seed = 0; seed < 15; ++seed) {
      const PlayedMatch& match = table.play(seed);
      position->reset(seed);
      position->step(match.actions.substr(0, match.ticks * seed / 15 * seats));
      const int seat = *position->acting().begin();
      const Seats rivals = position->acting().without({1U << seat});
      const Maybe<Move> first = seed % 5 < 4 ? Maybe(all_moves[seed % 5]) : Maybe<Move>();
      const Territory shared = searched(position, seat, rivals, first);
      const Territory alone = searched(position, seat, {}, first);
      SCOPED_TRACE(position.json());
      on_every_target([&] {
        EXPECT_EQ(voronoi(position.state(), position.config(), seat, first), shared);
        EXPECT_EQ(flood_fill(position.state(), position.config(), seat, first), alone);
      });
    }
  }
}

}  // namespace
}  // namespace agon::battlesnake
