// The rules of a turn, included once for each storage: see single.h.
//
// Between turns, a tail that is about to move on is already unblocked. So the blocked cells are
// just those that the next moves must avoid, and most turns never look at a body.

// Moves a snake, starves it, hurts it and feeds it. Returns whether it may have to go out.
[[gnu::always_inline]] inline Mask advance(Board& board, const Config& config, int seat, Int move,
                                           Mask alive) {
  auto& snake = board.snakes[seat];
  const Int head = beside(config, snake.head, move);
  const Int tail = beside(config, snake.tail, extend_trail(board, seat, move));
  const Mask blocked = blocked_at(board, head);
  const Mask fed = food_at(board, head);
  const Int hazards = hazards_at(board, head);

  Int health = snake.health - 1;
  if (any(hazards > 0)) [[unlikely]]
    health = max(0, min(health - hazards * config.hazard_damage, full_health));
  snake.head = head;
  snake.tail = select(snake.stacked > 0, snake.tail, tail);
  snake.stacked = max(snake.stacked - 1, 0);
  if (maybe(fed)) {
    health = select(fed, full_health, health);
    snake.length = snake.length + one_if(fed);
    snake.stacked = snake.stacked + one_if(fed);
  }
  snake.health = select(alive, health, snake.health);
  return alive && either(blocked, health == 0);
}

inline Int code_of(Cause cause) { return static_cast<int>(cause); }

inline void eliminate(Board& board, int seat, Int cause, Int by, Mask out) {
  record_exit(board, seat, cause, by, out);
  board.living = board.living - select(out, 1 << seat, 0);
}

// These snakes are gone before collisions are judged, so they are in nobody's way.
inline void judge_health_and_walls(Board& board, const Config& config) {
  for (const auto [seat, alive] : each_of(board.living, config)) {
    const auto& snake = board.snakes[seat];
    const Mask starved = snake.health == 0;
    const Mask out = alive && (starved || off_board(config, snake.head));
    if (!any(out)) continue;
    const Int how_starved = select(hazards_at(board, snake.head) > 0, code_of(Cause::hazard),
                                   code_of(Cause::out_of_health));
    eliminate(board, seat, select(starved, how_starved, code_of(Cause::wall_collision)), nobody,
              out);
    erase_body(board, config, seat, out);
  }
}

// Every head on a body goes out here, so none of them plays a part in a meeting of heads.
inline void judge_bodies(Board& board, const Config& config) {
  const Bits judged = board.living;
  for (const auto [seat, alive] : each_of(judged, config)) {
    const Int head = board.snakes[seat].head;
    const Mask out = alive && blocked_at(board, head);
    if (!any(out)) continue;
    Int by = seat;
    if (maybe(!covers(board, config, seat, head))) {
      for (const auto [other, in] : each_of(judged & ~(1U << seat), config)) {
        by = select(in && covers(board, config, other, head), other, by);
      }
    }
    eliminate(board, seat,
              select(by == seat, code_of(Cause::self_collision), code_of(Cause::snake_collision)),
              by, out);
  }
  for (const auto [seat, out] : each_of(judged ^ board.living, config)) {
    erase_body(board, config, seat, out);
  }
}

[[gnu::noinline]] inline void judge_crashes(Board& board, const Config& config) {
  judge_health_and_walls(board, config);
  judge_bodies(board, config);
}

// Takes a snake whose head has been placed off the board.
inline void erase_snake(Board& board, const Config& config, int seat, Mask out) {
  erase_body(board, config, seat, out);
  unblock(board, seat, board.snakes[seat].head, out);
}

[[gnu::noinline]] inline void judge_heads(Board& board, const Config& config) {
  const Bits judged = board.living;
  for (const auto [seat, alive] : each_of(judged, config)) {
    const auto& snake = board.snakes[seat];
    Int by = nobody;
    Int to_beat = snake.length - 1;
    for (const auto [other, in] : each_of(judged & ~(1U << seat), config)) {
      const auto& rival = board.snakes[other];
      const Mask wins = in && rival.head == snake.head && rival.length > to_beat;
      by = select(wins, other, by);
      to_beat = select(wins, rival.length, to_beat);
    }
    const Mask out = alive && by != nobody;
    if (!maybe(out)) continue;
    eliminate(board, seat, code_of(Cause::head_collision), by, out);
    erase_snake(board, config, seat, out);
  }
  // A winner shared its cell with those just erased.
  for (const auto [seat, alive] : each_of(board.living, config)) place_head(board, seat, alive);
}

[[gnu::noinline]] inline void constrict(Board& board, const Config& config) {
  clear_food(board, config);
  for (int seat = 0; seat < config.seats; ++seat) board.snakes[seat].health = full_health;
  for (const auto [seat, alive] : each_of(board.living, config)) {
    auto& snake = board.snakes[seat];
    snake.length = snake.length + one_if(snake.stacked == 0);
    snake.stacked = max(snake.stacked, 1);
  }
}

// `moves[seat]` is a Move, or an Int that holds one.
[[gnu::always_inline]] inline void play_turn(Board& board, const Config& config, const auto& moves,
                                             Chance chance, auto& probe) {
  probe.enter(Phase::move);
  Mask crashed{};
  for (const auto [seat, alive] : each_of(board.living, config)) {
    crashed = either(crashed, advance(board, config, seat, static_cast<Int>(moves[seat]), alive));
  }

  probe.enter(Phase::collide);
  if (any(crashed)) [[unlikely]]
    judge_crashes(board, config);
  Mask heads_met{};
  for (const auto [seat, alive] : each_of(board.living, config)) {
    const auto& snake = board.snakes[seat];
    if (!config.constrictor) unblock(board, seat, snake.tail, alive && snake.stacked == 0);
    heads_met = either(heads_met, place_head(board, seat, alive));
  }
  if (any(heads_met)) [[unlikely]]
    judge_heads(board, config);
  end_turn(board);

  probe.enter(Phase::spawn);
  if (config.constrictor) [[unlikely]]
    constrict(board, config);
  if (config.ruleset == Ruleset::royale) [[unlikely]] {
    const Mask due = board.until_shrink == 1;
    board.until_shrink = select(due, config.shrink_every, board.until_shrink - 1);
    if (chance == Chance::on && any(due)) shrink(board, config, due);
  }
  if (chance == Chance::on) spawn_food(board, config);
}

inline Mask is_over(const auto& board, const Config& config) {
  const Bits but_one = board.living & (board.living - 1);
  return (config.solo ? board.living : but_one) == 0 || board.turn >= config.max_ticks;
}

// Starts a new match in the lanes of `fresh`.
inline void set_up(Board& board, const Config& config, const Opening& opening, Mask fresh) {
  clear_board(board, config, fresh);
  set_luck(board, opening.luck, fresh);
  board.turn = select(fresh, 0, board.turn);
  board.living = select(fresh, Seats::first(config.seats).bits, board.living);
  for (int seat = 0; seat < config.seats; ++seat) {
    auto& snake = board.snakes[seat];
    const Int spot = spot_at(config, opening.heads[seat].x, opening.heads[seat].y);
    snake.head = select(fresh, spot, snake.head);
    snake.tail = select(fresh, spot, snake.tail);
    snake.length = select(fresh, start_length, snake.length);
    snake.stacked = select(fresh, start_length - 1, snake.stacked);
    snake.health = select(fresh, full_health, snake.health);
    place_head(board, seat, fresh);
  }
  for (const Cell cell : opening.food) put_food(board, spot_at(config, cell.x, cell.y), fresh);
  if (opening.scattered_food > 0) add_food(board, config, select(fresh, opening.scattered_food, 0));
  if (config.ruleset != Ruleset::royale) return;
  board.until_shrink = select(fresh, config.shrink_every, board.until_shrink);
  board.safe.left = select(fresh, 0, board.safe.left);
  board.safe.right = select(fresh, config.width - 1, board.safe.right);
  board.safe.bottom = select(fresh, 0, board.safe.bottom);
  board.safe.top = select(fresh, config.height - 1, board.safe.top);
}
