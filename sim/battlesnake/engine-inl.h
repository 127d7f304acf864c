// The functions of a BatchEngine, included once for each storage. Beside the names of
// interface-inl.h, a storage gives them:
//
//   lane_count, lane_numbers()    how many lanes there are, and 0, 1, 2... in them
//   in_lane, sum_of, lanes_of     one lane of an Int, the sum of all, and a bit for each of a Mask
//   empty_board                   clears every lane
//   load, store                   copy a State into an empty lane, and back
//   broadcast_first_lane          copies one board's first lane into every lane of another

using LaneSet = Seats;

[[gnu::noinline]] inline void play_given_turn(Board& board, const Config& config,
                                              const Moves& moves, Chance chance) {
  NoProbe probe;
  play_turn(board, config, moves.data(), chance, probe);
}

// `states` fit in the lanes, and each has `turns` turns of `moves`.
inline void step_group(std::span<State> states, const Config& config, const Move* moves, int turns,
                       Chance chance) {
  const int count = static_cast<int>(states.size());
  assert(count <= lane_count);
  Board board;
  empty_board(board, config);
  for (int lane = 0; lane < count; ++lane) load(board, config, lane, states[lane]);
  Mask playing = lane_numbers() < count;
  Moves chosen;
  chosen.fill(0);
  for (int turn = 0; turn < turns && any(playing); ++turn) {
    for (int lane = 0; lane < count; ++lane) {
      const Move* row = moves + (std::ptrdiff_t{lane} * turns + turn) * config.seats;
      for (int seat = 0; seat < config.seats; ++seat) {
        set_lane(chosen[seat], lane, static_cast<int>(row[seat]));
      }
    }
    play_given_turn(board, config, chosen, chance);
    const Mask ended = turn + 1 == turns ? playing : playing && is_over(board, config);
    for (const int lane : LaneSet{lanes_of(ended)}) store(board, config, lane, states[lane]);
    playing = playing && !ended;
  }
}

inline void step(std::span<State> states, const Config& config, std::span<const Move> moves,
                 Chance chance) {
  for (std::size_t first = 0; first < states.size(); first += lane_count) {
    const std::size_t share = moves.size() / states.size();
    step_group(states.subspan(first, std::min<std::size_t>(lane_count, states.size() - first)),
               config, moves.data() + first * share, static_cast<int>(share / config.seats),
               chance);
  }
}

// A lane starts its next match as soon as its last has ended.
inline std::int64_t play_randomly(const Config& __restrict config, Stream seeds,
                                  std::int64_t matches) {
  Board board;
  empty_board(board, config);
  Moves moves;
  Opening opening;
  draw_opening(config, seeds.next(), opening);
  NoProbe probe;
  std::int64_t turns = 0;
  for (LaneSet playing = LaneSet::first(lane_count); !playing.empty();) {
    for (const int lane : playing& LaneSet{lanes_of(is_over(board, config))}) {
      turns += in_lane(board.turn, lane);
      if (matches-- > 0) {
        set_up(board, config, lane, opening);
        draw_opening(config, seeds.next(), opening);  // ahead, so that no lane waits for it
      } else {
        playing.remove(lane);
      }
    }
    choose_random_moves(board, config, moves);
    play_turn(board, config, moves.data(), Chance::on, probe);
  }
  return turns;
}

// Plays the rollouts that are in the lanes of `playing`.
inline void roll_out_group(Board& board, const Config& config, const Rollouts& rollouts,
                           Mask playing, Tally& tally) {
  const Bits rivals = board.living & ~(1U << rollouts.seat);
  Bits living = board.living;
  Int turns = select(playing, rollouts.depth, 0);
  Moves moves;
  for (int turn = 0; turn < rollouts.depth && any(playing); ++turn) {
    choose_random_moves(board, config, moves);
    if (turn == 0) moves[rollouts.seat] = static_cast<int>(rollouts.first_move);
    play_given_turn(board, config, moves, Chance::on);
    const Mask out = playing && (board.living & (1U << rollouts.seat)) == 0;
    living = select(playing, board.living, living);
    turns = select(out, turn, turns);
    playing = playing && !out && !is_over(board, config);
  }
  tally.turns += sum_of(turns);
  for (const auto [seat, out] : each_of(rivals ^ (rivals & living), config)) {
    tally.rivals_out += sum_of(one_if(out));
  }
}

inline Tally roll_out(const View& view, const Config& config, const Rollouts& rollouts) {
  Board root;
  empty_board(root, config);
  load(root, config, /*lane=*/0, State{view});
  Board board;
  Stream luck = rollouts.luck;
  Tally tally;
  for (int left = rollouts.count; left > 0; left -= lane_count) {
    broadcast_first_lane(board, root, config);
    for (int lane = 0; lane < lane_count; ++lane) {
      set_luck(board, lane, std::bit_cast<Stream>(luck.next()));
    }
    roll_out_group(board, config, rollouts, lane_numbers() < left, tally);
  }
  return tally;
}

inline BatchEngine engine_named(std::string_view name) {
  return {name, lane_count, step, play_randomly, roll_out};
}
