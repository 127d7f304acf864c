#include "stats/outcomes.h"

#include <bit>

#include "sim/core/hash.h"

namespace agon {

Outcomes::Outcomes(int bots)
    : bots_(bots), open_(bots), closed_(bots), products_(bots), points_(bots) {}

void Outcomes::add(const Lineup& bots, const Placings& placings) {
  for (int seat = 1; seat < bots.size(); ++seat) {
    for (int earlier = 0; earlier < seat; ++earlier) {
      if (bots[seat] == bots[earlier]) continue;
      const int low = bots[seat] < bots[earlier] ? seat : earlier;
      const int high = seat + earlier - low;
      Results& results = open_(bots[low], bots[high]);
      if (results.total() == 0) {
        meetings_.push_back(
            {static_cast<std::uint16_t>(bots[low]), static_cast<std::uint16_t>(bots[high])});
      }
      const int lead = placings[high].rank - placings[low].rank;
      results.add({lead > 0, lead == 0, lead < 0});
    }
  }
}

void Outcomes::close_seed() {
  std::ranges::fill(points_, 0);
  Hasher hasher;
  for (Meeting& meeting : meetings_) {
    const Results results = std::exchange(open_(meeting.bot, meeting.other), {});
    closed_(meeting.bot, meeting.other).add(results);
    points_[meeting.bot] += results.points();
    points_[meeting.other] += results.reversed().points();
    meeting.times = results.total();
    hasher.add(std::bit_cast<std::uint64_t>(meeting));
  }
  const auto [entry, is_new] = layout_by_hash_.try_emplace(hasher.hash(), layouts_.size());
  if (is_new) layouts_.push_back({meetings_, 0, points_, std::vector<double>(bots_)});
  meetings_.clear();

  Layout& layout = layouts_[entry->second];
  ++layout.seeds;
  for (int bot = 0; bot < bots_; ++bot) {
    const double surplus = points_[bot] -= layout.first_points[bot];
    layout.surplus[bot] += surplus;
    for (int other = 0; other <= bot; ++other) products_(bot, other) += surplus * points_[other];
  }
}

}  // namespace agon
