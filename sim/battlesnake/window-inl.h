// Windows from the planes of a batch. Included once for each Highway target, inside its namespace.
//
// On a board that is as wide as a window, a window is a plane shifted until the head is at its
// centre, less the columns that have come round from the other edge. So each binary digit of a
// window's bytes is worked out as a plane, in all lanes at once, and only then spread into bytes.

inline constexpr int window_bytes = window::side * window::side;
inline constexpr int kind_digits = 3;  // heads are written afterwards

// A window is written in two halves of 64 cells. They overlap, so that the second ends with it.
inline constexpr int second_half = window_bytes - 64;

HWY_INLINE Int column_of(Int spot) { return spot & 31; }
HWY_INLINE Int row_of(Int spot) { return (spot >> 12) & 31; }

HWY_INLINE Plane centred(const Plane& cells, Int head) {
  // Where the window starts in the plane, with two empty words before that.
  const Int start = (head >> lane_index_shift) + (64 - window::centre);
  const Mask odd = has_bit(start, 32);
  const Mask high = has_bit(start, 64);
  const std::array<Bits, 8> padded{0, 0, cells[0], cells[1], cells[2], cells[3], 0, 0};
  const auto pair = [&](int word) HWY_ATTR { return select(high, padded[word + 2], padded[word]); };
  const auto word_at = [&](int word) HWY_ATTR { return select(odd, pair(word + 1), pair(word)); };
  const Int shift = start & 31;
  Plane moved;
#pragma GCC unroll 4
  for (int word = 0; word < 4; ++word)
    moved[word] = word_at(word) >> shift | word_at(word + 1) << 1 << (shift ^ 31);
  return moved;
}

// The cells of a window that are on the board.
HWY_INLINE Plane on_board_around(const Config& config, Int head) {
  static_assert(3 * window::side == 33, "each word starts a column earlier than the last");
  constexpr int row = (1 << window::side) - 1;
  const Bits columns = (Int(row << window::reach) >> column_of(head)) & row;
  const Bits rows = columns | columns << window::side | columns << 2 * window::side;
  Plane board;
#pragma GCC unroll 4
  for (int word = 0; word < 4; ++word) {
    const int cells = std::clamp(config.width * config.height - 32 * word, 0, 32);
    board[word] = static_cast<int>((std::uint64_t{1} << cells) - 1);
  }
  Plane inside = centred(board, head);
#pragma GCC unroll 4
  for (int word = 0; word < 4; ++word)
    inside[word] = inside[word] & (rows << word | columns >> (window::side - word));
  return inside;
}

// The two halves of a window's digit, with each lane's 64 bits side by side as a mask needs them.
class Digit {
 public:
  HWY_INLINE void set(const Plane& cells) {
    constexpr int shift = second_half - 32;
    const Bits third = cells[1] >> shift | cells[2] << (32 - shift);
    const Bits fourth = cells[2] >> shift | cells[3] << (32 - shift);
    pairs_ = {hn::InterleaveLower(Tag(), cells[0].raw, cells[1].raw),
              hn::InterleaveUpper(Tag(), cells[0].raw, cells[1].raw),
              hn::InterleaveLower(Tag(), third.raw, fourth.raw),
              hn::InterleaveUpper(Tag(), third.raw, fourth.raw)};
  }

  // Vectors are interleaved in blocks of four lanes.
  [[nodiscard]] HWY_INLINE const std::uint8_t* bits(int half, unsigned lane) const {
    const auto* first = reinterpret_cast<const std::uint8_t*>(&pairs_[2 * half]);
    return first + (lane / 2 % 2 * sizeof(Bits) + lane / 4 * 16 + lane % 2 * 8);
  }

 private:
  std::array<Bits, 4> pairs_;
};

// One seat's windows in all lanes.
struct LaneWindows {
  std::array<Digit, kind_digits + 4> digits;  // of the kind, and then of the hazards
  // Single bytes, each with its place above it. The last is the centre.
  std::array<Int, max_snakes> marks;
  Int blocked;
};

HWY_INLINE Plane leaving_tail(const Board& board, const Config& config, int seat, Mask alive) {
  const LaneSnake& snake = board.snakes[seat];
  return plane_of(snake.tail, alive && tail_will_move(config, snake));
}

HWY_INLINE void find_digits(const Board& board, const Config& config, int seat, const Plane& tails,
                            LaneWindows& windows) {
  using namespace sight;
  static_assert(rival_body == 1 && food == 2 && wall == 3);
  static_assert(own_body == 4 && own_tail == 5 && rival_tail == 6);
  const LaneSnake& self = board.snakes[seat];
  const Plane own_tails = leaving_tail(board, config, seat, !Mask());
  Plane ones = board.blocked;
  Plane twos = tails;
  Plane fours = tails;
  remove(ones, self.body);
  add(ones, own_tails);
  remove(twos, own_tails);
  add(twos, board.food);
  add(fours, self.body);

  const Plane inside = on_board_around(config, self.head);
  const auto put = [&](int digit, const Plane& cells, Bits outside) HWY_ATTR {
    Plane shown = centred(cells, self.head);
#pragma GCC unroll 4
    for (int word = 0; word < 4; ++word)
      shown[word] = (shown[word] & inside[word]) | without(outside, inside[word]);
    windows.digits[digit].set(shown);
  };
  put(0, ones, -1);
  put(1, twos, -1);
  put(2, fours, 0);
  for (int digit = 0; digit < board.hazard_planes; ++digit)
    put(kind_digits + digit, board.hazards[digit], 0);
}

HWY_INLINE void find_marks(const Board& board, const Config& config, int seat,
                           LaneWindows& windows) {
  using namespace sight;
  const LaneSnake& self = board.snakes[seat];
  Int* mark = windows.marks.data();
  for (const auto [other, alive] : each_of(board.living, config)) {
    if (other == seat) continue;
    const LaneSnake& rival = board.snakes[other];
    const Int dx = column_of(rival.head) - column_of(self.head);
    const Int dy = row_of(rival.head) - row_of(self.head);
    const Mask shown = alive && max(dx, dy) <= window::reach && min(dx, dy) >= -window::reach;
    const Int lead = max(-longest_lead, min(rival.length - self.length, longest_lead));
    *mark++ = (only_if(shown, dy * window::side + dx) + window::centre) << 8 |
              hazards_at(board, rival.head) << hazard_shift | (lead + equal_head);
  }
  *mark =
      Int(window::centre << 8) | self.health | only_if(hazards_at(board, self.head) > 0, on_hazard);
}

HWY_INLINE void write_window(const LaneWindows& windows, int hazard_digits, int marks, int lane,
                             std::uint8_t* out) {
  const hn::ScalableTag<std::uint8_t> bytes;
  constexpr int width = hn::MaxLanes(bytes);
#pragma GCC unroll 8
  for (int bit = 0; bit < 128; bit += width) {
    auto cells = hn::Zero(bytes);
    const auto add_digit = [&](int digit, int value) HWY_ATTR {
      const auto set =
          hn::LoadMaskBits(bytes, windows.digits[digit].bits(bit / 64, lane) + bit % 64 / 8);
      cells = hn::IfThenElse(set, hn::Add(cells, hn::Set(bytes, value)), cells);
    };
#pragma GCC unroll kind_digits
    for (int digit = 0; digit < kind_digits; ++digit) add_digit(digit, 1 << digit);
    for (int digit = 0; digit < hazard_digits; ++digit)
      add_digit(kind_digits + digit, 1 << (hazard_shift + digit));
    hn::StoreU(cells, bytes, out + bit / 64 * second_half + bit % 64);
  }
  for (int index = 0; index < marks; ++index) {
    const int mark = in_lane(windows.marks[index], lane);
    out[mark >> 8] = static_cast<std::uint8_t>(mark);
  }
}

inline void write_windows(const Board& board, const Config& config, std::uint32_t lanes,
                          std::uint8_t* out, bool* masks) {
  const int seats = config.seats;
  const int hazard_digits = board.hazard_planes;
  Plane tails{0, 0, 0, 0};
  for (const auto [seat, alive] : each_of(board.living, config))
    add(tails, leaving_tail(board, config, seat, alive));
  const std::uint32_t playing = ~lanes_of(is_over(board, config));
  for (const auto [seat, alive] : each_of(board.living, config)) {
    LaneWindows windows;
    find_digits(board, config, seat, tails, windows);
    find_marks(board, config, seat, windows);
    windows.blocked = blocked_moves(board, config, board.snakes[seat].head);
    for (const int lane : Seats{lanes & lanes_of(alive)}) {
      const std::ptrdiff_t place = lane * seats + seat;
      write_window(windows, hazard_digits, seats, lane, out + place * window_bytes);
      if (Seats{playing}.contains(lane)) [[likely]]
        std::memcpy(masks + 4 * place, &sight::masks[in_lane(windows.blocked, lane)], 4);
    }
  }
}
