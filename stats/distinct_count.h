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

  [[nodiscard]] bool exact();
  [[nodiscard]] std::int64_t count();

 private:
  [[nodiscard]] std::size_t home_of(std::uint64_t hash) const {
    return hash >> 1 & (slots_.size() - 1);
  }
  void settle();
  void keep(std::uint64_t hash);

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(256);  // 0 is free
  std::uint64_t waiting_ = 0;  // the last hash, while its slot is fetched from memory
  std::int64_t kept_ = 0;
  std::int64_t added_ = 0;
  int halvings_ = 0;
};

}  // namespace agon
