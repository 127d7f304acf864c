#include "sim/snake/snake.h"

#include "sim/snake/walls.h"

namespace agon {

using namespace snake;

static_assert(Rules<Snake> && HasSnapshot<Snake> && HasPlainView<Snake> && HasEvents<Snake>);

namespace {

enum Purpose { for_walls, for_fruit, for_entry };

}  // namespace

Problem Snake::prepare(Config& config, int seats) {
  if (config.vacant_seats > seats) {
    return Problem("vacant_seats is ", config.vacant_seats, ", but the number of seats is ", seats,
                   ". Set it to ", seats, " or less.");
  }
  config.seats = seats;
  config.torus = Torus(config.width, config.height);
  return {};
}

void Snake::reset(State& state, const Config& config, Seed seed) {
  clear(state, config);
  state.fruit_stream = Stream(seed, for_fruit);
  state.entry_stream = Stream(seed, for_entry);
  lay_out_walls(state, config, Stream(seed, for_walls));
  enter_snakes(state, config, Seats::first(config.seats - config.vacant_seats));
  add_fruit(state, config);
}

// It leaves no remains, which would be a gift to whoever is nearest.
void Snake::forfeit(State& state, const Config& config, int seat) {
  lift(state.board, config.torus, state.board.snakes[seat]);
  set_status(state, config, seat, Status::forfeited);
}

Outcome Snake::outcome(const State& state, const Config& /*config*/, int seat) {
  const Player& snake = state.board.snakes[seat];
  if (snake.status == Status::vacant) return {0, {std::numeric_limits<int>::min()}};
  return {snake.score, {snake.score, snake.fruits_eaten, -snake.deaths}};
}

bool Snake::decided(const State& state) {
  const Seats left = state.alive | state.waiting;
  if (!std::has_single_bit(left.bits) && !left.empty()) return false;
  bool someone_is_out = false;
  for (const Player& snake : state.board.snakes) {
    if (snake.status == Status::dead) {
      if (!left.empty() && snake.score >= state.board.snakes[*left.begin()].score) return false;
      someone_is_out = true;
    }
    someone_is_out = someone_is_out || snake.status == Status::forfeited;
  }
  return someone_is_out;
}

}  // namespace agon
