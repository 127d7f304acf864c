// A Battlesnake that looks ahead with agon's own rules. Start by changing `evaluate`.
//
// `./bot NODES` looks at that many positions for each move. Standard error is the bot's log.
//
// A State is plain bytes, so copy it freely. It has `turn`, and `snakes[seat]` with `health`,
// `length` and `head`. The head is a spot: `config.cell_of[spot]` gives its x and y.
//
//   Battlesnake::step_without_chance(state, config, moves)   one turn, without new food
//   Battlesnake::over(state, config), is_alive(state, seat)
//   single::beside(config, spot, move)                       the spot that a move leads to
//   single::blocked_at, food_at and hazards_at(state, spot)
//   voronoi(state, config, seat)      who gets where first: .own, .rivals, .food_distance
//   flood_fill(state, config, seat)   .own is all the room that the snake can reach

#include <cstdlib>

#include "protocol.h"
#include "sim/battlesnake/territory.h"

using agon::Battlesnake;
using namespace agon::battlesnake;

constexpr int won = 1'000'000;
constexpr int deepest = 50;  // turns

// How good a position is for a snake that is still in it.
int evaluate(const State& state, const Config& config, int me) {
  const Snake& self = state.snakes[me];
  const Territory land = voronoi(state, config, me);
  int longest_rival = 0;
  for (const int seat : agon::Seats{state.living}) {
    if (seat != me) longest_rival = std::max<int>(longest_rival, state.snakes[seat].length);
  }
  const int to_food = land.food_distance > 0 ? land.food_distance : config.width + config.height;
  const int hunger = std::max(0, to_food + 10 - self.health);
  return 2 * (land.own - land.rivals) + 30 * (self.length - longest_rival) - to_food - 20 * hunger;
}

// The moves that hit no wall or body. A trapped snake must still move.
agon::FixedVector<Move, 4> open_moves(const State& state, const Config& config, int seat) {
  agon::FixedVector<Move, 4> moves;
  for (const Move move : all_moves) {
    const int spot = single::beside(config, state.snakes[seat].head, static_cast<int>(move));
    if (!single::blocked_at(state, spot)) moves.push_back(move);
  }
  if (moves.empty()) moves.push_back(Move::up);
  return moves;
}

// Alpha-beta search, in which the nearest rival answers each move as if it had seen it. Any other
// snake takes its first open move.
struct Search {
  const Config& config;
  int me;
  int nodes_left;

  // With no rival left, it is the snake itself.
  int nearest_rival(const State& state) const {
    const auto distance = [&](int seat) {
      const agon::Cell mine = config.cell_of[state.snakes[me].head];
      const agon::Cell theirs = config.cell_of[state.snakes[seat].head];
      return std::abs(mine.x - theirs.x) + std::abs(mine.y - theirs.y);
    };
    int nearest = me;
    for (const int seat : agon::Seats{state.living}) {
      if (seat != me && (nearest == me || distance(seat) < distance(nearest))) nearest = seat;
    }
    return nearest;
  }

  int worth_of_move(const State& state, Move mine, int depth, int alpha, int beta) {
    std::array<Move, max_snakes> moves{};
    for (const int seat : agon::Seats{state.living})
      moves[seat] = open_moves(state, config, seat)[0];
    const int rival = nearest_rival(state);
    for (const Move answer : open_moves(state, config, rival)) {
      moves[rival] = answer;
      moves[me] = mine;
      State next = state;
      Battlesnake::step_without_chance(next, config, moves);
      beta = std::min(beta, worth_of_state(next, depth - 1, alpha, beta));
      if (beta <= alpha || rival == me) break;
    }
    return beta;
  }

  int worth_of_state(const State& state, int depth, int alpha, int beta) {
    --nodes_left;
    // A late loss is better than an early one, and so is a draw.
    if (!is_alive(state, me)) return (state.living == 0 && !config.solo ? -won / 2 : -won) - depth;
    const bool over = Battlesnake::over(state, config);
    if (over && state.living == 1U << me) return won + depth;
    if (over || depth == 0 || nodes_left <= 0) return evaluate(state, config, me);
    for (const Move move : open_moves(state, config, me)) {
      alpha = std::max(alpha, worth_of_move(state, move, depth, alpha, beta));
      if (alpha >= beta) break;
    }
    return alpha;
  }
};

// Searches a turn deeper each time, and plays the move of the last search that it finished. agon
// draws the numbers beside the action over the match.
nlohmann::json choose(const State& state, const Config& config, int me, int nodes) {
  Search search{config, me, nodes};
  nlohmann::json reply;
  for (int depth = 1; depth <= deepest; ++depth) {
    Move best = Move::up;
    int best_worth = -2 * won;
    for (const Move move : open_moves(state, config, me)) {
      const int worth = search.worth_of_move(state, move, depth, best_worth, 2 * won);
      if (worth <= best_worth) continue;
      best = move;
      best_worth = worth;
    }
    if (search.nodes_left <= 0 && depth > 1) break;
    reply = {{"action", agon::name_of(best)}, {"eval", best_worth}, {"depth", depth}};
    if (std::abs(best_worth) >= won) break;
  }
  return reply;
}

int main(int argc, char** argv) {
  // A count of positions, unlike a deadline, gives the same moves on every machine.
  const int nodes = argc > 1 ? std::atoi(argv[1]) : 2'000;
  protocol::play([&](const State& state, const Config& config, int seat) {
    return choose(state, config, seat, nodes);
  });
}
