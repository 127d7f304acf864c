#include "stats/distinct_count.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace agon {

void DistinctCount::add(std::uint64_t hash) {
  settle();
  ++added_;
  waiting_ = hash | 1;
  __builtin_prefetch(&slots_[home_of(waiting_)]);
}

void DistinctCount::settle() {
  if (waiting_ == 0) return;
  keep(std::exchange(waiting_, 0));
  if (2 * kept_ <= std::ssize(slots_)) return;
  const bool full = kept_ > exact_limit;
  if (full) ++halvings_;
  const std::vector<std::uint64_t> old =
      std::exchange(slots_, std::vector<std::uint64_t>(slots_.size() * (full ? 1 : 4)));
  kept_ = 0;
  for (const std::uint64_t kept : old) {
    if (kept != 0) keep(kept);
  }
}

void DistinctCount::keep(std::uint64_t hash) {
  if (std::countl_zero(hash) < halvings_) return;
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = home_of(hash);
  while (slots_[slot] != 0 && slots_[slot] != hash) slot = (slot + 1) & mask;
  if (std::exchange(slots_[slot], hash) == 0) ++kept_;
}

bool DistinctCount::exact() {
  settle();
  return halvings_ == 0;
}

std::int64_t DistinctCount::count() {
  settle();
  return std::min(kept_ << halvings_, added_);
}

}  // namespace agon
