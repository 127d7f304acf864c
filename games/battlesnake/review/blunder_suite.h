#pragma once

#include "games/battlesnake/review/review.h"
#include "tournament/suite.h"

namespace agon::battlesnake::review {

// Blunders as a suite for `bot test`. Its positions go in a folder beside it, so that it still
// works when the run is gone.
class BlunderSuite {
 public:
  // Throws bad input if the file or that folder is taken.
  explicit BlunderSuite(Path path);

  // `match` is its number in a run of which several are added.
  void add(const Replay& replay, const Review& review, std::optional<std::int64_t> match);

  // Returns a line on what it wrote.
  [[nodiscard]] std::string write() const;

 private:
  Path path_;
  Path folder_;
  Suite suite_;
  std::vector<std::string> texts_;  // of its positions
};

}  // namespace agon::battlesnake::review
