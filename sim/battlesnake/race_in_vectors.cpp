#include "sim/battlesnake/race.h"
#include "sim/battlesnake/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/battlesnake/race_in_vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace agon::battlesnake::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::FixedTag<std::uint8_t, 32>;
using WordTag = hn::Repartition<std::uint64_t, Tag>;
using Bytes = hn::Vec<Tag>;

constexpr int columns = 16;
constexpr int rows = 14;  // the top bit of each byte is left spare

// A byte is a column, with a bit for every other row. The lower half of each vector is for the
// snake and the upper half for its rivals, so that both spread at once.
struct Cells {
  Bytes even_rows, odd_rows;
};

HWY_INLINE Cells operator&(Cells a, Cells b) {
  return {hn::And(a.even_rows, b.even_rows), hn::And(a.odd_rows, b.odd_rows)};
}
HWY_INLINE Cells operator|(Cells a, Cells b) {
  return {hn::Or(a.even_rows, b.even_rows), hn::Or(a.odd_rows, b.odd_rows)};
}
HWY_INLINE Cells operator-(Cells a, Cells b) {
  return {hn::AndNot(b.even_rows, a.even_rows), hn::AndNot(b.odd_rows, a.odd_rows)};
}
HWY_INLINE Cells in_all_rows(Bytes bytes) { return {bytes, bytes}; }
HWY_INLINE Bytes any_row(Cells a) { return hn::Or(a.even_rows, a.odd_rows); }

// All the rows of one side, in one vector.
HWY_INLINE Bytes ours(Cells a) { return hn::ConcatLowerLower(Tag(), a.odd_rows, a.even_rows); }
HWY_INLINE Bytes theirs(Cells a) { return hn::ConcatUpperUpper(Tag(), a.odd_rows, a.even_rows); }
HWY_INLINE Cells for_both_sides(Bytes side) {
  return {ours(in_all_rows(side)), theirs(in_all_rows(side))};
}

HWY_INLINE bool is_empty(Bytes a) { return hn::AllTrue(Tag(), hn::Eq(a, hn::Zero(Tag()))); }
HWY_INLINE int size_of(Bytes a) {
  std::array<std::uint64_t, 4> words;
  hn::StoreU(hn::BitCast(WordTag(), a), WordTag(), words.data());
  return hwy::PopCount(words[0]) + hwy::PopCount(words[1]) + hwy::PopCount(words[2]) +
         hwy::PopCount(words[3]);
}

HWY_INLINE Bytes halved(Bytes bytes) {
  return hn::BitCast(Tag(),
                     hn::ShiftRight<1>(hn::BitCast(hn::Repartition<std::uint16_t, Tag>(), bytes)));
}
HWY_INLINE Bytes or_sideways(Bytes bytes, Bytes more) {
  return hn::Or3(hn::ShiftLeftBytes<1>(Tag(), bytes), hn::ShiftRightBytes<1>(Tag(), bytes), more);
}

// These cells, those next to them, and some that are off the board.
HWY_INLINE Cells spread(Cells a) {
  const auto [even, odd] = a;
  return Cells{or_sideways(even, hn::Add(odd, odd)), or_sideways(odd, halved(even))} |
         in_all_rows(any_row(a));
}

// One load from this marks any one column.
constexpr std::array<std::uint8_t, 64> middle_column = [] {
  std::array<std::uint8_t, 64> bytes{};
  bytes[32] = 0xff;
  return bytes;
}();

// By row, its bit in every byte: for the even rows, then for the odd.
constexpr auto row_bits = [] {
  std::array<std::array<std::uint64_t, 2>, rows> bits{};
  for (int y = 0; y < rows; ++y) bits[y][y % 2] = 0x0101010101010101U << y / 2;
  return bits;
}();

HWY_INLINE Cells one_cell(Cell cell, int side) {
  const auto [even, odd] = row_bits[cell.y];
  const Cells row{hn::BitCast(Tag(), hn::Set(WordTag(), even)),
                  hn::BitCast(Tag(), hn::Set(WordTag(), odd))};
  return row & in_all_rows(hn::LoadU(Tag(), &middle_column[32 - cell.x - side * columns]));
}

// The food, one bit too high, in the snake's half, and the blocked cells in the other.
HWY_INLINE Cells read_board(const View& view, const Config& config) {
  static_assert(blocked_bit == 1 && food_bit == 2);
  Bytes wanted = hn::ConcatLowerLower(Tag(), hn::Set(Tag(), blocked_bit), hn::Set(Tag(), food_bit));
  Cells read = in_all_rows(hn::Zero(Tag()));
  const auto row = [&](int y) HWY_ATTR {
    const Bytes cells = hn::LoadDup128(Tag(), &view.cells[spot_of(config, cell_at(0, y))]);
    return hn::BitCast(Tag(), hn::ShiftLeftSame(hn::BitCast(WordTag(), cells), y / 2));
  };
  // Above an odd number of rows, this reads the wall too.
#pragma GCC unroll 7
  for (int y = 0; y < rows; y += 2, wanted = hn::Add(wanted, wanted)) {
    if (y >= config.height) break;
    read = read | (Cells{row(y), row(y + 1)} & in_all_rows(wanted));
  }
  return read;
}

// Neither side stops the other, since it only matters who comes to a cell first.
template <bool WithRivals>
HWY_INLINE Territory share_out(Cells reach, Cells open, Bytes food) {
  Cells before = reach;
  Bytes us = hn::Zero(Tag());
  Bytes them = us;
  Bytes won = us;
  Bytes won_or_tied = us;
  int moves_without_food = 0;
  const auto step = [&]() HWY_ATTR __attribute__((always_inline)) {
    before = reach;
    us = ours(reach);
    won_or_tied = WithRivals ? hn::Or(won_or_tied, hn::AndNot(them, us)) : us;
    if constexpr (WithRivals) them = theirs(reach);
    won = WithRivals ? hn::Or(won, hn::AndNot(them, us)) : us;
    moves_without_food += is_empty(hn::And(won_or_tied, food)) ? 1 : 0;
    reach = spread(reach) & open;
  };
  const auto seen = [&]()
                        HWY_ATTR { return WithRivals ? for_both_sides(hn::Or(us, them)) : before; };
  // A step past the end changes nothing and costs less than a test, so the test comes every fourth.
  do {
    step();
    step();
    step();
    step();
  } while (!is_empty(any_row(reach - seen())));
  const int own = size_of(won);
  const int reached = size_of(won_or_tied);
  return {own, reached - own, size_of(hn::Or(us, them)) - reached,
          is_empty(hn::And(won_or_tied, food)) ? 0 : moves_without_food + 1};
}

Territory run_race(const View& view, const Config& config, const Race& race) {
  if (config.wrapped || config.width > columns || config.height > rows) {
    return race_in_words(view, config, race);
  }
  const Cells read = read_board(view, config);
  const Bytes all_rows = hn::Set(Tag(), (1 << (config.height + 1) / 2) - 1);
  const Bytes columns_used = hn::IfThenElseZero(hn::FirstN(Tag(), config.width), all_rows);
  const Bytes board = ours(in_all_rows(columns_used));
  const Cells open = in_all_rows(board) - for_both_sides(theirs(read));
  const Bytes food = halved(ours(read));

  const Cells none = in_all_rows(hn::Zero(Tag()));
  const int head = view.snakes[race.seat].head;
  Cells heads = race.first_move ? none : one_cell(config.cell_of[head], 0);
  for (const int rival : race.rivals) {
    heads = heads | one_cell(config.cell_of[view.snakes[rival].head], 1);
  }
  Cells reach = spread(heads) & open;
  if (race.first_move) {
    const int spot = head + config.grid.steps[static_cast<int>(*race.first_move)];
    if ((view.cells[spot] & blocked_bit) == 0) reach = reach | one_cell(config.cell_of[spot], 0);
  }

  return race.rivals.empty() ? share_out<false>(reach, open, food)
                             : share_out<true>(reach, open, food);
}

#else

Territory run_race(const View& view, const Config& config, const Race& race) {
  return race_in_words(view, config, race);
}

#endif

}  // namespace
}  // namespace agon::battlesnake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace agon::battlesnake {

HWY_EXPORT(run_race);

Territory race_in_vectors(const View& view, const Config& config, const Race& race) {
  return HWY_DYNAMIC_DISPATCH(run_race)(view, config, race);
}

}  // namespace agon::battlesnake
#endif
