// The rules of a turn, included once for each storage: see interface-inl.h.
//
// Between turns, a tail that is about to move on is already unblocked. So the blocked cells are
// just those that the next moves must avoid, and most turns never look at a body.

// Hurts and feeds a snake whose head has just arrived, and returns its health.
[[gnu::always_inline]] inline Int hurt_and_feed(Board& board, const Setup& config, int seat,
                                                Int head, Int health) {
  auto& snake = board.snakes[seat];
  const Mask fed = food_at(board, head);
  snake.length = snake.length + one_if(fed);
  snake.stacked = snake.stacked + one_if(fed);
  if (may_have_hazards(board)) {
    health = max(0, min(health - hazards_at(board, head) * config.hazard_damage, full_health));
  }
  return select(fed, full_health, health);
}

// Moves a snake and settles its health. Returns whether it has crashed or starved.
[[gnu::always_inline]] inline Mask advance(Board& board, const auto& config, int seat, Int move,
                                           Mask alive) {
  auto& snake = board.snakes[seat];
  const Int head = beside(config, snake.head, move);
  Int tail = beside(config, snake.tail, extend_trail(board, seat, move));
  if (const Mask stays = snake.stacked > 0; may_be_any(stays)) [[unlikely]] {
    tail = select(stays, snake.tail, tail);
    snake.stacked = max(snake.stacked - 1, 0);
  }
  snake.head = head;
  snake.tail = tail;

  Int health = snake.health - 1;
  Mask crashed{};
  if (may_be_any(health == 0 || !empty_at(board, head))) [[unlikely]] {
    const Mask blocked = blocked_at(board, head);
    health = hurt_and_feed(board, config, seat, head, health);
    crashed = alive && either(blocked, health == 0);
  }
  snake.health = select(alive, health, snake.health);
  return crashed;
}

inline Int code_of(Cause cause) { return static_cast<int>(cause); }

inline void eliminate(Board& board, int seat, Int cause, Int by, Mask out) {
  record_exit(board, seat, cause, by, out);
  board.living = board.living - select(out, 1 << seat, 0);
}

// These snakes are gone before collisions are judged, so they are in nobody's way.
inline void judge_health_and_walls(Board& board, const auto& config) {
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

// Puts out those of the crashed snakes that are still in, and whose heads lie on `owner`'s body.
inline void eliminate_heads_on(Board& board, const auto& config, int owner, Bits crashed,
                               auto on_body) {
  for (const auto [seat, in] : each_of(board.living & crashed, config)) {
    if (!any(in)) continue;
    const Cause cause = seat == owner ? Cause::self_collision : Cause::snake_collision;
    const Mask out = in && on_body(board.snakes[seat].head);
    if (may_be_any(out)) eliminate(board, seat, code_of(cause), owner, out);
  }
}

// Every head on a body goes out here, so none of them plays a part in a meeting of heads.
inline void judge_bodies(Board& board, const auto& config) {
  const Bits judged = board.living;
  Bits crashed = 0;
  for (const auto [seat, alive] : each_of(judged, config)) {
    crashed = crashed | only_if(alive && blocked_at(board, board.snakes[seat].head), 1 << seat);
  }
  // A crashed snake is out whoever it hit, so its body can go now. A head whose cell that frees was
  // on this body. Most snakes hit themselves, so this spares most searches of the other bodies.
  for (const auto [owner, out] : each_of(crashed, config)) {
    if (!any(out)) continue;
    erase_body(board, config, owner, out);
    eliminate_heads_on(board, config, owner, crashed,
                       [&](Int head) { return !blocked_at(board, head); });
  }
  for (const auto [owner, alive] : each_of(judged ^ crashed, config)) {
    if (!any((board.living & crashed) != 0)) return;
    eliminate_heads_on(board, config, owner, crashed,
                       [&](Int head) { return covers(board, config, owner, head); });
  }
}

[[gnu::noinline]] inline void judge_crashes(Board& board, const auto& config, const auto* moves) {
  noting_who_was_trapped(board, config, moves, [&] {
    judge_health_and_walls(board, config);
    judge_bodies(board, config);
  });
}

// A head loses to the longest other on its cell, unless that is shorter. A rank holds a length
// above 15 - seat, so the highest rank is the longest snake and, among equals, the lowest seat.
[[gnu::noinline]] inline void judge_heads(Board& board, const auto& config) {
  const Bits judged = board.living;
  static_assert(max_snakes <= 16);
  std::array<Int, max_snakes> ranks;
  for (const auto [seat, alive] : each_of(judged, config)) {
    ranks[seat] = only_if(alive, (board.snakes[seat].length << 4) + (15 - seat));
  }
  for (const auto [seat, alive] : each_of(judged, config)) {
    const auto& snake = board.snakes[seat];
    Int best = 0;
    for (const auto [other, in] : each_of(judged, config)) {
      if (other == seat) continue;
      best = max(best, only_if(board.snakes[other].head == snake.head, ranks[other]));
    }
    const Mask out = alive && (best >> 4) >= snake.length;
    if (!may_be_any(out)) continue;
    eliminate(board, seat, code_of(Cause::head_collision), 15 - (best & 15), out);
    erase_body(board, config, seat, out);
  }
}

[[gnu::always_inline]] inline void constrict(Board& board, const Setup& config) {
  clear_food(board, config);
  for (int seat = 0; seat < config.seats; ++seat) board.snakes[seat].health = full_health;
  for (const auto [seat, alive] : each_of(board.living, config)) {
    auto& snake = board.snakes[seat];
    snake.length = snake.length + one_if(snake.stacked == 0);
    snake.stacked = max(snake.stacked, 1);
  }
}

// `moves[seat]` is a Move, or an Int that holds one.
[[gnu::always_inline]] inline void run_turn(Board& board, const auto& config, const auto* moves,
                                            Chance chance, auto& probe) {
  probe.enter(Phase::move);
  const Bits food_luck = computed_now(draw(board, Purpose::food));
  Mask crashed{};
  for (const auto [seat, alive] : each_of(board.living, config)) {
    crashed = either(crashed, advance(board, config, seat, static_cast<Int>(moves[seat]), alive));
  }

  probe.enter(Phase::collide);
  if (any(crashed)) [[unlikely]]
    judge_crashes(board, config, moves);
  while (!place_heads(board, config)) [[unlikely]]
    judge_heads(board, config);
  end_turn(board);

  probe.enter(Phase::spawn);
  if (config.constrictor) [[unlikely]]
    constrict(board, config);
  if (config.royale) [[unlikely]] {
    const Mask due = board.until_shrink == 1;
    board.until_shrink = select(due, config.shrink_every, board.until_shrink - 1);
    if (chance == Chance::on && any(due)) shrink(board, config, due);
  }
  if (chance == Chance::on) spawn_food(board, config, food_luck);
}

[[gnu::noinline]] inline void run_any_turn(Board& board, const Config& config, const auto* moves,
                                           Chance chance, auto& probe) {
  run_turn(board, config, moves, chance, probe);
}

[[gnu::noinline]] inline void run_map_turn(Board& board, const Config& config, const auto* moves,
                                           Chance chance, auto& probe) {
  within_map_turn(board, config, moves, chance,
                  [&] { run_any_turn(board, config, moves, chance, probe); });
}

[[gnu::always_inline]] inline void play_turn(Board& board, const Config& config, const auto* moves,
                                             Chance chance, auto& probe) {
  if (config.plain) [[likely]] {
    run_turn(board, static_cast<const PlainConfig&>(config), moves, chance, probe);
  } else if (config.map_acts) {
    run_map_turn(board, config, moves, chance, probe);
  } else {
    run_any_turn(board, config, moves, chance, probe);
  }
}

inline Mask is_over(const auto& board, const Setup& config) {
  const Bits but_one = board.living & (board.living - 1);
  return (config.solo ? board.living : but_one) == 0 || board.turn >= config.max_ticks;
}

inline void set_up(Board& board, const Config& config, int lane, const Opening& opening) {
  clear_lane(board, config, lane);
  set_luck(board, lane, opening.luck);
  set_lane(board.turn, lane, 0);
  set_lane(board.living, lane, static_cast<int>(Seats::first(config.seats).bits));
  for (int seat = 0; seat < config.seats; ++seat) {
    auto& snake = board.snakes[seat];
    const int spot = spot_at(config, opening.heads[seat]);
    set_lane(snake.head, lane, spot);
    set_lane(snake.tail, lane, spot);
    set_lane(snake.length, lane, start_length);
    set_lane(snake.stacked, lane, start_length - 1);
    set_lane(snake.health, lane, full_health);
    lay_segment(board, lane, seat, spot);
  }
  for (const Cell cell : opening.food) lay_food(board, lane, spot_at(config, cell));
  for (const Cell cell : opening.hazards) lay_hazard(board, lane, spot_at(config, cell));
  if (!config.royale) return;
  set_lane(board.until_shrink, lane, config.shrink_every);
  set_lane(board.safe.left, lane, 0);
  set_lane(board.safe.right, lane, config.width - 1);
  set_lane(board.safe.bottom, lane, 0);
  set_lane(board.safe.top, lane, config.height - 1);
}
