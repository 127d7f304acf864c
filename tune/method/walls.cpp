#include "tune/method/walls.h"

#include <algorithm>

namespace agon::tuning {
namespace {

struct Outcomes {
  std::vector<const Values*> worked;
  std::vector<const Values*> failed;
};

Outcomes outcomes_of(std::span<const ProbeResult> results) {
  Outcomes outcomes;
  for (const ProbeResult& result : results) {
    for (const int side : {0, 1}) {
      if (result.failed[side]) outcomes.failed.push_back(&result.probe[side]);
      // A side whose opponent failed first may not have had the time to.
      if (!result.failed[0] && !result.failed[1]) outcomes.worked.push_back(&result.probe[side]);
    }
  }
  return outcomes;
}

// The failures that lie further out along one parameter than all that worked.
struct Edge {
  std::size_t parameter = 0;
  int way = 1;
  double last = 0;  // these two are measured outwards
  double nearest = HUGE_VAL;
  int beyond = 0;

  [[nodiscard]] double outwards(const Values* values) const { return way * (*values)[parameter]; }
};

Edge edge_of(const Outcomes& outcomes, std::size_t parameter, int way) {
  Edge edge{parameter, way, -HUGE_VAL};
  for (const Values* values : outcomes.worked)
    edge.last = std::max(edge.last, edge.outwards(values));
  for (const Values* values : outcomes.failed) {
    if (edge.outwards(values) <= edge.last) continue;
    edge.nearest = std::min(edge.nearest, edge.outwards(values));
    ++edge.beyond;
  }
  return edge;
}

Edge fullest_edge(const Outcomes& outcomes, std::size_t parameters) {
  Edge fullest;
  for (std::size_t parameter = 0; parameter < parameters; ++parameter) {
    for (const int way : {-1, 1})
      fullest = std::ranges::max(fullest, edge_of(outcomes, parameter, way), {}, &Edge::beyond);
  }
  return fullest;
}

}  // namespace

std::vector<Walls> find_walls(std::span<const Range> ranges, std::span<const ProbeResult> results) {
  // Failures that have another cause make a wall this seldom.
  constexpr double risk = 1e-3;
  Outcomes outcomes = outcomes_of(results);
  const double failing_share = static_cast<double>(outcomes.failed.size()) / (2.0 * results.size());

  std::vector<Walls> all;
  for (const Range& range : ranges) all.push_back({range.min, range.max});
  while (!outcomes.worked.empty()) {
    const Edge edge = fullest_edge(outcomes, ranges.size());
    if (edge.beyond < 3 || std::pow(failing_share, edge.beyond) * ranges.size() > risk) break;
    Walls& walls = all[edge.parameter];
    (edge.way < 0 ? walls.low : walls.high) = edge.way * edge.last;
    (edge.way < 0 ? walls.lowest_probe : walls.highest_probe) =
        edge.way * std::lerp(edge.last, edge.nearest, 0.5);
    // What this wall explains is no evidence against another parameter.
    std::erase_if(outcomes.failed,
                  [&](const Values* values) { return edge.outwards(values) > edge.last; });
  }
  return all;
}

bool is_within(std::span<const Walls> walls, const Probe& probe) {
  for (std::size_t i = 0; i < walls.size(); ++i) {
    const auto [low, high] = std::minmax(probe[0][i], probe[1][i]);
    if (low < walls[i].low || high > walls[i].high) return false;
  }
  return true;
}

}  // namespace agon::tuning
