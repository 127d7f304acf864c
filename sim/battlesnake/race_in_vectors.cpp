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
HWY_INLINE bool is_empty(Cells a) {
  return hn::AllTrue(Tag(), hn::Eq(hn::Or(a.even_rows, a.odd_rows), hn::Zero(Tag())));
}

// For the snake, then for its rivals.
HWY_INLINE std::array<int, 2> sizes(Cells a) {
  const auto sums =
      hn::SumsOf8(hn::Add(hn::PopulationCount(a.even_rows), hn::PopulationCount(a.odd_rows)));
  std::array<std::uint64_t, 4> parts;
  hn::StoreU(sums, hn::Repartition<std::uint64_t, Tag>(), parts.data());
  return {static_cast<int>(parts[0] + parts[1]), static_cast<int>(parts[2] + parts[3])};
}

HWY_INLINE Bytes halved(Bytes bytes) {
  return hn::BitCast(Tag(),
                     hn::ShiftRight<1>(hn::BitCast(hn::Repartition<std::uint16_t, Tag>(), bytes)));
}
HWY_INLINE Bytes sideways(Bytes bytes) {
  return hn::Or(hn::ShiftLeftBytes<1>(Tag(), bytes), hn::ShiftRightBytes<1>(Tag(), bytes));
}

// The cells next to these, and some that are off the board.
HWY_INLINE Cells neighbours(Cells a) {
  const auto [even, odd] = a;
  return {hn::Or3(sideways(even), odd, hn::Add(odd, odd)),
          hn::Or3(sideways(odd), even, halved(even))};
}

HWY_INLINE Cells one_cell(Cell cell, int side) {
  const auto column = hn::Eq(hn::Iota(Tag(), 0), hn::Set(Tag(), cell.x + side * columns));
  const int bit = 1 << cell.y / 2;
  const int odd = cell.y % 2 * bit;
  return {hn::IfThenElseZero(column, hn::Set(Tag(), bit - odd)),
          hn::IfThenElseZero(column, hn::Set(Tag(), odd))};
}

HWY_INLINE void push_row(const std::uint8_t* cells, Bytes& open, Bytes& food) {
  const Bytes row = hn::LoadDup128(Tag(), cells);
  const Bytes one = hn::Set(Tag(), 1);
  static_assert(blocked_bit == 1 && food_bit == 2);
  open = hn::Or(hn::Add(open, open), hn::AndNot(row, one));
  food = hn::Or(hn::Add(food, food), hn::And(halved(row), one));
}

Territory run_race(const View& view, const Config& config, const Race& race) {
  if (config.wrapped || config.width > columns || config.height > rows) {
    return race_in_words(view, config, race);
  }
  const Cells none = in_all_rows(hn::Zero(Tag()));
  Cells open = none;
  Cells food = none;
  // Above an odd number of rows, this reads the wall too.
  for (int y = (config.height - 1) / 2 * 2; y >= 0; y -= 2) {
    push_row(&view.cells[spot_of(config, cell_at(0, y))], open.even_rows, food.even_rows);
    push_row(&view.cells[spot_of(config, cell_at(0, y + 1))], open.odd_rows, food.odd_rows);
  }
  const Cells our_side = in_all_rows(hn::VecFromMask(Tag(), hn::FirstN(Tag(), config.width)));
  open = open & (our_side | swap_sides(our_side));
  food = food & our_side;

  const int head = view.snakes[race.seat].head;
  Cells heads = race.first_move ? none : one_cell(config.cell_of[head], 0);
  for (const int rival : race.rivals) {
    heads = heads | one_cell(config.cell_of[view.snakes[rival].head], 1);
  }
  Cells reach = neighbours(heads) & open;
  if (race.first_move) {
    const int spot = head + config.grid.steps[static_cast<int>(*race.first_move)];
    if ((view.cells[spot] & blocked_bit) == 0) reach = reach | one_cell(config.cell_of[spot], 0);
  }

  // Neither side stops the other, since it only matters who comes to a cell first.
  Cells seen = none;
  Cells first = none;
  Cells meals = none;
  int moves_without_food = 0;
  while (!is_empty(reach - seen)) {
    // Steps past the end change nothing, and asking less often is quicker than saving them.
#pragma GCC unroll 4
    for (int step = 0; step < 4; ++step) {
      const Cells other = swap_sides(reach);
      first = first | (reach - other);
      meals = meals | ((reach - seen) & food);
      moves_without_food += is_empty(meals) ? 1 : 0;
      seen = reach | other;
      reach = reach | (neighbours(reach) & open);
    }
  }
  const auto [own, rivals] = sizes(first);
  return {own, sizes(seen)[0] - own - rivals, rivals, is_empty(meals) ? 0 : moves_without_food + 1};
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
