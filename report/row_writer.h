#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace agon::report {

// The first two numbers are those that tend to change at a steady rate, such as a position.
using Row = std::array<std::int64_t, 10>;

// Writes each list of rows as its changes from the list before. page/clip.js reads them.
//
// All numbers are varints, and signed ones are zigzag. A cursor starts at the top of the old list.
// - 0 ends the list, and 2 * N copies N rows.
// - 4 * FIELDS + 2 * JUMPS + 1 makes one row from the old row at the cursor, moved on as it moved
//   last time. A signed jump of the cursor follows if JUMPS, then a signed correction for each bit
//   of FIELDS.
class RowWriter {
 public:
  void write(std::span<const Row> rows);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  struct MovingRow {
    Row row{};
    std::array<std::int64_t, 2> step{};
  };

  [[nodiscard]] int nearest_to(const Row& row, int cursor) const;
  void write_change(const Row& row, int base, int cursor);

  std::vector<MovingRow> old_;
  std::vector<MovingRow> new_;
  std::string bytes_;
};

}  // namespace agon::report
