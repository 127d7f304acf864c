// A snake that makes for the nearest fruit.
//
// `agon rules snake` describes the view and the actions. Standard error is the bot's log.

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <set>
// @IMPORTS@

using nlohmann::json;

using Cell = std::array<int, 2>;

struct Step {
  const char* move;
  int dx, dy;
};
constexpr Step steps[] = {{"left", -1, 0}, {"up", 0, -1}, {"right", 1, 0}, {"down", 0, 1}};

// Opposite edges join, so the short way may be round the back.
int gap(int from, int to, int size) {
  return std::min(std::abs(from - to), size - std::abs(from - to));
}

json choose(const json& start, const json& turn) {
  const json& view = turn["view"];
  const int width = start["config"]["width"];
  const int height = start["config"]["height"];
  std::set<Cell> blocked = view["walls"];
  for (const json& snake : view["snakes"]) {
    for (const json& cell : snake["body"]) blocked.insert(cell.get<Cell>());
  }
  const Cell head = view["snakes"][start["seat"].get<int>()]["body"][0];

  const char* best = "keep";
  int best_cost = INT_MAX;
  for (const auto& [move, dx, dy] : steps) {
    const int x = (head[0] + dx + width) % width;
    const int y = (head[1] + dy + height) % height;
    if (blocked.count({x, y}) > 0) continue;
    int cost = width + height;
    for (const json& fruit : view["fruit"]) {
      cost = std::min(cost, gap(x, fruit["cell"][0], width) + gap(y, fruit["cell"][1], height));
    }
    if (cost < best_cost) {
      best = move;
      best_cost = cost;
    }
  }
  return best;
}

// @MAIN@
