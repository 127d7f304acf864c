#include "report/row_writer.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <utility>

#include "tournament/varint.h"

namespace agon::report {
namespace {

// How far from the cursor a row's earlier self is looked for.
constexpr int look_back = 6;
constexpr int look_ahead = 24;
// A change of so few bits ends the search.
constexpr int small_change = 12;

}  // namespace

void RowWriter::write(std::span<const Row> rows) {
  new_.clear();
  int cursor = 0;
  std::uint64_t copied = 0;
  for (const Row& row : rows) {
    if (cursor < std::ssize(old_) && old_[cursor].row == row) {
      new_.push_back({row});
      ++copied;
      ++cursor;
      continue;
    }
    if (copied > 0) put_number(bytes_, 2 * std::exchange(copied, 0));
    const int base = nearest_to(row, cursor);
    write_change(row, base, cursor);
    cursor = base + 1;
  }
  if (copied > 0) put_number(bytes_, 2 * copied);
  put_number(bytes_, 0);
  std::swap(old_, new_);
}

int RowWriter::nearest_to(const Row& row, int cursor) const {
  int best = cursor;
  int least = INT_MAX;
  const auto weigh = [&](int index) {
    if (index < 0 || index >= std::ssize(old_)) return;
    const auto& [old, step] = old_[index];
    int bits = index != cursor;
    for (std::size_t field = 0; field < row.size() && bits < least; ++field) {
      const std::int64_t miss = row[field] - old[field] - (field < step.size() ? step[field] : 0);
      if (miss != 0) bits += 3 + static_cast<int>(std::bit_width(zigzag(miss)));
    }
    if (bits >= least) return;
    least = bits;
    best = index;
  };
  weigh(cursor);
  for (int away = 1; away <= look_ahead && least > small_change; ++away) {
    weigh(cursor + away);
    if (away <= look_back) weigh(cursor - away);
  }
  return best;
}

void RowWriter::write_change(const Row& row, int base, int cursor) {
  const auto [old, step] = base < std::ssize(old_) ? old_[base] : MovingRow{};
  Row misses{};
  std::uint64_t fields = 0;
  for (std::size_t field = 0; field < row.size(); ++field) {
    misses[field] = row[field] - old[field] - (field < step.size() ? step[field] : 0);
    if (misses[field] != 0) fields |= 1U << field;
  }
  put_number(bytes_, 4 * fields + (base != cursor ? 3 : 1));
  if (base != cursor) put_signed(bytes_, base - cursor);
  for (const std::int64_t miss : misses) {
    if (miss != 0) put_signed(bytes_, miss);
  }
  new_.push_back({row, {row[0] - old[0], row[1] - old[1]}});
}

}  // namespace agon::report
