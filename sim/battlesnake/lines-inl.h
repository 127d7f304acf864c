// Sets of cells in vectors, for a race. Included once for each Highway target, inside its
// namespace.

// A set of cells is a list of lines, which are the board's rows or its columns, with a bit for each
// cell. Line n is in lane n / Count of vector n % Count, so the lines beside it lie in the same
// lane of the next vectors. The lower half of each vector is for the snake and the upper half for
// its rivals, so that both spread at once.
template <class Line, int Count>
struct Lines {
  using Tag = hn::FixedTag<Line, 32 / sizeof(Line)>;
  using Vector = hn::Vec<Tag>;
  static constexpr int count = Count;
  static constexpr int side_lanes = 16 / sizeof(Line);
  static constexpr int capacity = Count * side_lanes;

  Vector vectors[Count];

  // Unrolled, so that a set stays in registers.
  HWY_INLINE static void each(auto visit) {
#pragma GCC unroll 8
    for (int at = 0; at < Count; ++at) visit(at);
  }

  HWY_INLINE static Vector all(unsigned value) { return hn::Set(Tag(), static_cast<Line>(value)); }
  // The number of the line in each lane.
  HWY_INLINE static Vector numbers(int at) {
    const Vector lanes = hn::And(hn::Iota(Tag(), 0), all(side_lanes - 1));
    return hn::Add(hn::Mul(lanes, all(Count)), all(at));
  }

  HWY_INLINE void add(int line, int place, int side) {
    static constexpr auto whole_lines = [] {
      std::array<std::array<Line, 2 * capacity>, 2 * capacity> sets{};
      for (int n = 0; n < 2 * capacity; ++n) sets[n][n % Count * 2 * side_lanes + n / Count] = ~0;
      return sets;
    }();
    const Line* whole = whole_lines[side * capacity + line].data();
    each([&](int at) HWY_ATTR {
      const Vector lanes = hn::LoadU(Tag(), whole + at * 2 * side_lanes);
      vectors[at] = hn::OrAnd(vectors[at], lanes, all(1U << place));
    });
  }

  // One side alone, in half as many vectors.
  using Side = Lines<Line, (Count + 1) / 2>;
  [[nodiscard]] HWY_INLINE Side side(int which) const {
    Side packed;
    Side::each([&](int at) HWY_ATTR {
      const Vector first = vectors[at];
      const Vector second = at + Side::count < Count ? vectors[at + Side::count] : all(0);
      packed.vectors[at] = which == 0 ? hn::ConcatLowerLower(Tag(), second, first)
                                      : hn::ConcatUpperUpper(Tag(), second, first);
    });
    return packed;
  }

  [[nodiscard]] HWY_INLINE int size() const {
    const hn::Repartition<std::uint64_t, Tag> tag;
    int size = 0;
    each([&](int at) HWY_ATTR {
      std::array<std::uint64_t, 4> words;
      hn::StoreU(hn::BitCast(tag, vectors[at]), tag, words.data());
      size += hwy::PopCount(words[0]) + hwy::PopCount(words[1]) + hwy::PopCount(words[2]) +
              hwy::PopCount(words[3]);
    });
    return size;
  }

  [[nodiscard]] HWY_INLINE bool empty() const {
    Vector any = all(0);
    each([&](int at) HWY_ATTR { any = hn::Or(any, vectors[at]); });
    return hn::AllTrue(Tag(), hn::Eq(any, all(0)));
  }

  HWY_INLINE Lines operator&(Lines other) const {
    each([&](int at) HWY_ATTR { other.vectors[at] = hn::And(vectors[at], other.vectors[at]); });
    return other;
  }
  HWY_INLINE Lines operator|(Lines other) const {
    each([&](int at) HWY_ATTR { other.vectors[at] = hn::Or(vectors[at], other.vectors[at]); });
    return other;
  }
  HWY_INLINE Lines operator-(Lines other) const {
    each([&](int at) HWY_ATTR { other.vectors[at] = hn::AndNot(other.vectors[at], vectors[at]); });
    return other;
  }

  // For TableLookupBytesOr0: takes line `from` of vector `source` to line `to` of vector `target`,
  // if those are their vectors, and clears the rest.
  HWY_INLINE static Vector mover(int from, int source, int to, int target) {
    const Vector bytes = all(0x03020100 + from / Count * sizeof(Line) * 0x01010101);
    const int wanted = from % Count == source ? to : capacity;
    return hn::IfThenElse(hn::Eq(numbers(target), all(wanted)), bytes, all(~0U));
  }
};

// A small board goes by columns, since its rows of bytes then need only be shifted and added up.
struct ByColumns {
  using Cells = Lines<std::uint16_t, 2>;

  static bool fits(const Config& config) {
    return std::max(config.width, config.height) <= Cells::capacity;
  }
  static std::array<int, 2> line_and_place(int x, int y) { return {x, y}; }

  // The cells whose byte has this bit, for both sides.
  template <int Bit>
  HWY_INLINE static Cells read(const View& view, const Config& config) {
    const Cells::Tag tag;
    const hn::Repartition<std::uint8_t, Cells::Tag> bytes;
    Cells halves{};  // of each column, in a byte
#pragma GCC unroll 16
    for (int y = 0; y < Cells::capacity; ++y) {
      if (y == config.height) break;
      const auto row =
          hn::BitCast(tag, hn::LoadDup128(bytes, &view.cells[spot_of(config, cell_at(0, y))]));
      const int shift = y % 8 - std::countr_zero(unsigned{Bit});
      const auto moved =
          shift < 0 ? hn::ShiftRightSame(row, -shift) : hn::ShiftLeftSame(row, shift);
      halves.vectors[y / 8] = hn::OrAnd(halves.vectors[y / 8], moved, Cells::all(0x101 << y % 8));
    }
    const auto [low, high] = halves.vectors;
    return {hn::OrAnd(hn::ShiftLeft<8>(high), low, Cells::all(0x00ff)),
            hn::OrAnd(hn::ShiftRight<8>(low), high, Cells::all(0xff00))};
  }
};

template <int Count>
struct ByRows {
  using Cells = Lines<std::uint32_t, Count>;

  static bool fits(const Config& config) { return config.height <= Cells::capacity; }
  static std::array<int, 2> line_and_place(int x, int y) { return {y, x}; }

  template <int Bit>
  HWY_INLINE static Cells read(const View& view, const Config& config) {
    const hn::FixedTag<std::uint8_t, 32> bytes;
    std::array<std::array<std::uint32_t, Cells::side_lanes>, Count> lines{};
#pragma GCC unroll 28
    for (int y = 0; y < Cells::capacity; ++y) {
      if (y == config.height) break;
      const auto row = hn::LoadU(bytes, &view.cells[spot_of(config, cell_at(0, y))]);
      std::array<std::uint8_t, 8> bits;
      hn::StoreMaskBits(bytes, hn::TestBit(row, hn::Set(bytes, Bit)), bits.data());
      std::memcpy(&lines[y % Count][y / Count], bits.data(), sizeof(std::uint32_t));
    }
    Cells cells;
    Cells::each([&](int at) HWY_ATTR {
      cells.vectors[at] = hn::LoadDup128(typename Cells::Tag(), lines[at].data());
    });
    return cells;
  }
};
