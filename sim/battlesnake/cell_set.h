#pragma once

#include <cstring>
#include <utility>

#include "sim/battlesnake/state.h"
#include "sim/core/bits.h"

namespace agon::battlesnake {

// A set of cells, a bit each, in which row y is in word y % Words. The rows above and below those
// of one word then lie at the same bits of the next words, so a step up or down needs no shift. A
// spare bit after each row keeps a step to the side from running into another row.
template <int Words, int RowBits>
struct CellSet {
  using Word = std::uint64_t;

  static constexpr int rows = std::min(Words * (64 / RowBits), max_side);
  static constexpr bool fits(const Config& config) {
    return config.width < RowBits && config.height <= rows;
  }

  std::array<Word, Words> words{};

  // Calls `visit(index)` for each word, unrolled, so that a small set stays in registers.
  [[gnu::always_inline]] static void each(auto visit) {
    [&]<int... Index>(std::integer_sequence<int, Index...>) __attribute__((always_inline)) {
      (visit(Index), ...);
    }
    (std::make_integer_sequence<int, Words>());
  }

  [[nodiscard]] Word row(int y) const {
    return words[y % Words] >> (y / Words * RowBits) & ((Word{1} << RowBits) - 1);
  }
  void add_row(int y, Word cells) { words[y % Words] |= cells << (y / Words * RowBits); }
  void add(Cell cell) { add_row(cell.y, Word{1} << cell.x); }

  [[gnu::always_inline]] CellSet operator&(CellSet other) const {
    each([&](int index) { other.words[index] &= words[index]; });
    return other;
  }
  [[gnu::always_inline]] CellSet operator|(CellSet other) const {
    each([&](int index) { other.words[index] |= words[index]; });
    return other;
  }
  [[gnu::always_inline]] CellSet operator^(CellSet other) const {
    each([&](int index) { other.words[index] ^= words[index]; });
    return other;
  }
  [[nodiscard, gnu::always_inline]] CellSet without(CellSet other) const {
    each([&](int index) { other.words[index] = words[index] & ~other.words[index]; });
    return other;
  }
  [[nodiscard, gnu::always_inline]] bool empty() const {
    Word all = 0;
    each([&](int index) { all |= words[index]; });
    return all == 0;
  }
  [[nodiscard, gnu::always_inline]] int size() const {
    int count = 0;
    each([&](int index) { count += count_bits(words[index]); });
    return count;
  }

  // The pairs of these cells that are neighbours, not counting wrapped edges.
  [[nodiscard, gnu::always_inline]] int links() const {
    int count = 0;
    each([&](int index) {
      const Word above = index + 1 < Words ? words[index + 1] : words[0] >> RowBits;
      count += count_bits(words[index] & words[index] >> 1) + count_bits(words[index] & above);
    });
    return count;
  }

  // The cells next to these, and some that are off the board.
  template <bool Wrapped>
  [[nodiscard, gnu::always_inline]] CellSet neighbours(const Config& config) const {
    CellSet next;
    each([&](int index) {
      const Word below = index > 0 ? words[index - 1] : words[Words - 1] << RowBits;
      const Word above = index + 1 < Words ? words[index + 1] : words[0] >> RowBits;
      next.words[index] = words[index] << 1 | words[index] >> 1 | below | above;
    });
    if constexpr (Wrapped) {
      Word left_edge = 0;
      for (int bit = 0; bit < 64; bit += RowBits) left_edge |= Word{1} << bit;
      const int across = config.width - 1;
      each([&](int index) {
        next.words[index] |= (words[index] >> across & left_edge) | (words[index] & left_edge)
                                                                        << across;
      });
      next.add_row(0, row(config.height - 1));
      next.add_row(config.height - 1, row(0));
    }
    return next;
  }

  // Reads the cells that are not blocked, and those with food.
  [[gnu::always_inline]] static void read(const View& view, const Config& config, CellSet& open,
                                          CellSet& food) {
    constexpr Word gather = 0x0102040810204080;  // takes the low bit of each byte to the top byte
    const Word columns = (Word{1} << config.width) - 1;
#pragma GCC unroll 26
    for (int y = 0; y < rows; ++y) {
      if (y == config.height) break;
      const std::uint8_t* cells = &view.cells[spot_of(config, cell_at(0, y))];
      Word blocked = 0;
      Word fed = 0;
#pragma GCC unroll 4
      for (int x = 0; x < RowBits - 1; x += 8) {
        Word eight = 0;
        std::memcpy(&eight, cells + x, sizeof eight);
        blocked |= (eight & each_byte * blocked_bit) * gather >> 56 << x;
        fed |= (eight & each_byte * food_bit) * (gather / food_bit) >> 56 << x;
      }
      open.add_row(y, ~blocked & columns);
      food.add_row(y, fed & columns);
    }
  }
};

}  // namespace agon::battlesnake
