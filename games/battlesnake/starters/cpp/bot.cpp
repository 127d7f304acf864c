// A Battlesnake that keeps out of dead ends and eats when it can.
//
// `agon rules battlesnake` describes the view and the actions. Standard error is the bot's log.

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <set>
#include <vector>
// @IMPORTS@

using nlohmann::json;

using Cell = std::array<int, 2>;

struct Step {
  const char* move;
  int dx, dy;
};
constexpr Step steps[] = {{"up", 0, 1}, {"down", 0, -1}, {"left", -1, 0}, {"right", 1, 0}};

int distance(Cell a, Cell b) { return std::abs(a[0] - b[0]) + std::abs(a[1] - b[1]); }

// How many free cells can be reached, counting no further than `enough`.
int room_from(Cell first, std::set<Cell> free, std::size_t enough) {
  std::vector<Cell> reached;
  if (free.erase(first) > 0) reached.push_back(first);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Step& step : steps) {
      const Cell cell{reached[next][0] + step.dx, reached[next][1] + step.dy};
      if (reached.size() < enough && free.erase(cell) > 0) reached.push_back(cell);
    }
  }
  return static_cast<int>(reached.size());
}

json choose(const json& start, const json& turn) {
  const json& view = turn["view"];
  const int width = start["config"]["width"];
  const int height = start["config"]["height"];
  const std::vector<Cell> mine = view["snakes"][start["seat"].get<int>()]["body"];
  std::set<Cell> free;
  for (int cell = 0; cell < width * height; ++cell) free.insert({cell % width, cell / width});
  std::vector<Cell> threats;
  for (const json& snake : view["snakes"]) {
    const std::vector<Cell> body = snake["body"];
    for (std::size_t i = 0; i + 1 < body.size(); ++i) free.erase(body[i]);  // a tail moves on
    // When heads meet, only a longer snake survives.
    if (body != mine && body.size() >= mine.size()) threats.push_back(body[0]);
  }

  const char* best = "up";
  int best_worth = INT_MIN;
  for (const auto& [move, dx, dy] : steps) {
    const Cell cell{mine[0][0] + dx, mine[0][1] + dy};
    bool safe = true;
    for (const Cell& head : threats) safe = safe && distance(cell, head) > 1;
    int to_food = width + height;
    for (const json& food : view["food"]) to_food = std::min(to_food, distance(cell, food));
    const int worth = 1000 * room_from(cell, free, mine.size()) + (safe ? 100 : 0) - to_food;
    if (worth > best_worth) {
      best = move;
      best_worth = worth;
    }
  }
  return best;
}

// @MAIN@
