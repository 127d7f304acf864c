#pragma once

#include <string>
#include <vector>

#include "tournament/standings.h"

namespace agon {

// The parts of the standings, for 80 columns. Each is whole lines, or empty with nothing to say.
class StandingsText {
 public:
  static constexpr int bots_across = 10;

  StandingsText(const Definition& definition, const Standings& standings)
      : definition_(definition), standings_(standings), rows_(standings.rows) {}

  [[nodiscard]] std::string heading() const;
  [[nodiscard]] std::string table() const;
  // Why the numbers may say less than they seem to.
  [[nodiscard]] std::string cautions() const;
  // How far the order can be trusted.
  [[nodiscard]] std::string neighbours() const;
  [[nodiscard]] std::string head_to_head() const;
  [[nodiscard]] std::string against_each(std::string_view bot) const;
  [[nodiscard]] std::string seats() const;

  // Cells of the table.
  [[nodiscard]] std::string lead_on_next(const Standing& row) const;
  [[nodiscard]] std::string stronger_than(const Standing& row) const;
  // The places of the bots that cannot be told from the next one.
  [[nodiscard]] std::vector<int> unsettled_places() const;

 private:
  [[nodiscard]] std::string referee_cautions() const;
  [[nodiscard]] std::string name(const Standing& row) const;
  [[nodiscard]] std::string number(double value) const;
  [[nodiscard]] std::string lead(const Standing& row, const Standing& other) const;

  const Definition& definition_;
  const Standings& standings_;
  const std::vector<Standing>& rows_;
};

}  // namespace agon
