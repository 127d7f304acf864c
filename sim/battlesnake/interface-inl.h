// The interface over which the rules are written, and a check that a storage implements it.
//
// The rules of a turn exist once, in the files named *-inl.h. They are compiled several times, each
// time inside the namespace of a *storage*, which has first defined the names below:
//
// - single.h holds one match. An Int is an int, a Mask a bool and the Board a State.
// - lanes-inl.h, planes-inl.h and transfer-inl.h hold a batch, with one match in each *lane* of a
//   vector. batch.cpp compiles them once for each instruction set.
//
// Lanes cannot branch apart. So the rules compute a Mask of the lanes to which something happens,
// and pass it on. A lane whose snake is out, or whose match is over, still runs through the same
// code, and nothing may depend on what it finds there. Templates would not do: Highway compiles for
// an instruction set only the text that stands inside that set's namespace.
//
// A *spot* is a storage's own number for a cell: see layout.h.

// Numbers. Int has the arithmetic and comparisons of int, and Mask has &&, || and !. Bits is an Int
// whose sums and products may overflow.
static_assert(requires(Mask mask, Int number, Bits bits, const std::array<int, 4>& table,
                       const Setup& config) {
  { select(mask, number, number) } -> std::same_as<Int>;  // mask ? first : second
  { only_if(mask, number) } -> std::same_as<Int>;         // mask ? number : 0
  { one_if(mask) } -> std::same_as<Int>;
  { min(number, max(number, number)) } -> std::same_as<Int>;
  { lookup(table, number) } -> std::same_as<Int>;
  // The same as ||, but never a branch.
  { either(mask, mask) } -> std::same_as<Mask>;
  // Whether any lane is set.
  { any(mask) } -> std::same_as<bool>;
  // False only if no lane is set. It guards masked work that one match should skip, but that a
  // batch does sooner than ask.
  { may_be_any(mask) } -> std::same_as<bool>;
  // The value itself, which the compiler may not put off until its first use.
  { computed_now(bits) } -> std::same_as<Bits>;
  // `for (auto [seat, in] : each_of(seats, config))` visits at least the seats that are in the set
  // of some lane. `in` is the Mask of those lanes.
  { (*each_of(bits, config).begin()).in } -> std::convertible_to<Mask>;
});

// Reading the board. The first five also take a spot that is one move off the board, which is
// blocked and holds nothing.
static_assert(requires(const Board& board, const Config& config, Int spot, Int index, int seat) {
  { off_board(config, spot) } -> std::same_as<Mask>;
  { blocked_at(board, spot) } -> std::same_as<Mask>;
  { food_at(board, spot) } -> std::same_as<Mask>;
  { hazards_at(board, spot) } -> std::same_as<Int>;
  { empty_at(board, spot) } -> std::same_as<Mask>;  // not blocked, with no food and no hazard
  // False only if no lane has a hazard.
  { may_have_hazards(board) } -> std::same_as<bool>;
  { layout_of(config) } -> std::same_as<const Layout&>;
  // What `beside_wrapping` gives, by whichever way is quickest.
  { wrapped_beside(config, spot, /*move=*/index) } -> std::same_as<Int>;
  // The spot of cell y * width + x. It is good for food only, and not for moves.
  { spot_of_index(config, index) } -> std::same_as<Int>;
  // Whether a cell holds food or any segment, or is next to a head, not counting wrapped edges.
  { barred_to_food(board, config, spot) } -> std::same_as<Mask>;
  // The items on the board, or any number from `enough` up if there are that many.
  { count_food(board, /*enough=*/1) } -> std::same_as<Int>;
  // The blocked moves from a spot, as a set of `move_bits`, where `has_blocked_around` allows.
  { has_blocked_around(config) } -> std::same_as<bool>;
  { blocked_around(board, config, spot) } -> std::same_as<Int>;
  // Whether a snake that has moved, but whose head is not yet placed, lies on a spot.
  { covers(board, config, seat, spot) } -> std::same_as<Mask>;
  // The two halves of the match's luck.
  { low_key(board) ^ high_key(board) } -> std::same_as<Bits>;
});

// Changing the board, in the order of a turn. A function with a Mask changes only those lanes. The
// rules also use these members by name: `turn`, `living`, `until_shrink`, `safe`, and each snake's
// `head`, `tail`, `length`, `health` and `stacked`.
static_assert(requires(Board& board, const Config& config, Int spot, Int number, Mask mask,
                       int seat) {
  // Notes the move that a head is about to make, and returns the one that its tail is due to make.
  { extend_trail(board, seat, /*move=*/number) } -> std::same_as<Int>;
  record_exit(board, seat, /*cause=*/number, /*by=*/number, mask);
  // Unblocks the cells behind a snake's head.
  erase_body(board, config, seat, mask);
  // Blocks the cells of the living heads, takes the food off them, and unblocks the tails that will
  // move. If two heads share a cell, it returns false and must be called again once they are
  // judged.
  { place_heads(board, config) } -> std::same_as<bool>;
  end_turn(board);
  clear_food(board, config);
  put_hazard(board, spot, mask);  // on a cell that has none
  put_food(board, spot, mask);    // likewise
});

// Setting up one lane for a new match, while the others keep theirs.
static_assert(requires(Board& board, const Config& config, int lane, int seat, int spot) {
  clear_lane(board, config, lane);  // leaves no snake, food or hazard
  set_lane(board.turn, lane, 0);
  set_luck(board, lane, Stream());
  lay_segment(board, lane, seat, spot);
  lay_food(board, lane, spot);
  lay_hazard(board, lane, spot);
});

// Calls `judge`, which puts out the snakes that have just crashed. Only the storage for one match
// notes which of them had no move left.
static_assert(requires(Board& board, const Config& config, const Int* moves, void (*judge)()) {
  noting_who_was_trapped(board, config, moves, judge);
});

// Calls `turn` between the two halves of map_turn.h. Only the storage for one match can.
static_assert(requires(Board& board, const Config& config, const Int* moves, void (*turn)()) {
  within_map_turn(board, config, moves, Chance::on, turn);
});
