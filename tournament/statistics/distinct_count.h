#pragma once

#include <cstdint>
#include <vector>

namespace agon {

// Counts different hashes in bounded memory. Past `exact_limit` it keeps an ever thinner sample of
// them, and the count is an estimate with a standard error of at most 0.4%.
class DistinctCount {
 public:
  static constexpr std::int64_t exact_limit = 1 << 17;

  void add(std::uint64_t hash);

  [[nodiscard]] bool exact() const { return halvings_ == 0; }
  [[nodiscard]] std::int64_t count() const;

 private:
  void keep(std::uint64_t hash);

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(256);  // 0 is free
  std::int64_t kept_ = 0;
  std::int64_t added_ = 0;
  int halvings_ = 0;
};

}  // namespace agon
