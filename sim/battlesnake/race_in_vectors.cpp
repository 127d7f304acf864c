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
HWY_INLINE Cells swap_sides(Cells a) {
  return {hn::SwapAdjacentBlocks(a.even_rows), hn::SwapAdjacentBlocks(a.odd_rows)};
}
HWY_INLINE Bytes any_row(Cells a) { return hn::Or(a.even_rows, a.odd_rows); }
HWY_INLINE bool is_empty(Bytes a) { return hn::AllTrue(Tag(), hn::Eq(a, hn::Zero(Tag()))); }

// For the snake, then for its rivals.
HWY_INLINE std::array<int, 2> sizes(Cells a) {
  std::array<std::uint64_t, 8> words;
  hn::StoreU(hn::BitCast(WordTag(), a.even_rows), WordTag(), words.data());
  hn::StoreU(hn::BitCast(WordTag(), a.odd_rows), WordTag(), &words[4]);
  const auto bits = [&](int word) { return static_cast<int>(hwy::PopCount(words[word])); };
  return {bits(0) + bits(1) + bits(4) + bits(5), bits(2) + bits(3) + bits(6) + bits(7)};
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

HWY_INLINE Cells whole_row(int y) {
  const auto [even, odd] = row_bits[y];
  return {hn::BitCast(Tag(), hn::Set(WordTag(), even)),
          hn::BitCast(Tag(), hn::Set(WordTag(), odd))};
}

HWY_INLINE Cells one_cell(Cell cell, int side) {
  return whole_row(cell.y) &
         in_all_rows(hn::LoadU(Tag(), &middle_column[32 - cell.x - side * columns]));
}

// Adds the cells of a row, whose bit is given, that are not blocked and those that have food.
HWY_INLINE void read_row(const std::uint8_t* cells, Bytes bit, Bytes& open, Bytes& food) {
  const Bytes row = hn::LoadDup128(Tag(), cells);
  open = hn::Or(open, hn::IfThenZeroElse(hn::TestBit(row, hn::Set(Tag(), blocked_bit)), bit));
  food = hn::Or(food, hn::IfThenElseZero(hn::TestBit(row, hn::Set(Tag(), food_bit)), bit));
}

// Neither side stops the other, since it only matters who comes to a cell first.
template <bool WithRivals>
HWY_INLINE Territory share_out(Cells reach, Cells open, Cells food) {
  const Cells none = in_all_rows(hn::Zero(Tag()));
  Cells seen = none;
  Cells first = none;
  Bytes meals = hn::Zero(Tag());
  int moves_without_food = 0;
  const auto step = [&]() HWY_ATTR __attribute__((always_inline)) {
    const Cells other = WithRivals ? swap_sides(reach) : none;
    first = WithRivals ? first | (reach - other) : reach;
    meals = hn::OrAnd(meals, reach.even_rows, food.even_rows);
    meals = hn::OrAnd(meals, reach.odd_rows, food.odd_rows);
    moves_without_food += is_empty(meals) ? 1 : 0;
    food = food - other;
    seen = reach | other;
    reach = spread(reach) & open;
  };
  // Steps past the end change nothing, and asking less often is quicker than saving them.
  do {
    step();
    step();
    step();
    step();
  } while (!is_empty(any_row(reach - seen)));
  const int food_distance = is_empty(meals) ? 0 : moves_without_food + 1;
  const auto [own, rivals] = sizes(first);
  if constexpr (!WithRivals) return {own, 0, 0, food_distance};
  return {own, sizes(seen)[0] - own - rivals, rivals, food_distance};
}

Territory run_race(const View& view, const Config& config, const Race& race) {
  if (config.wrapped || config.width > columns || config.height > rows) {
    return race_in_words(view, config, race);
  }
  const Cells none = in_all_rows(hn::Zero(Tag()));
  Cells open = none;
  Cells food = none;
  // Above an odd number of rows, this reads the wall too.
  for (int y = 0; y < config.height; y += 2) {
    const Bytes bit = whole_row(y).even_rows;
    read_row(&view.cells[spot_of(config, cell_at(0, y))], bit, open.even_rows, food.even_rows);
    read_row(&view.cells[spot_of(config, cell_at(0, y + 1))], bit, open.odd_rows, food.odd_rows);
  }
  const Cells our_side = in_all_rows(hn::VecFromMask(Tag(), hn::FirstN(Tag(), config.width)));
  open = open & (our_side | swap_sides(our_side));
  food = food & our_side;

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
