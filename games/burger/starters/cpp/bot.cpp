// A chef who walks over the slices and peppers enemies that come close.
//
// `agon rules burger` describes the view and the actions. Standard error is the bot's log.

#include <nlohmann/json.hpp>

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>
// @IMPORTS@

using nlohmann::json;

using Cell = std::array<int, 2>;

struct Step {
  const char* move;
  int dx, dy;
};
constexpr Step steps[] = {{"left", -1, 0}, {"up", 0, -1}, {"right", 1, 0}, {"down", 0, 1}};
constexpr int tile_px = 32;

Cell tile_of(Cell px) { return {px[0] / tile_px, px[1] / tile_px}; }

// Floors join sideways, ladders up and down.
bool carries(const std::vector<std::string>& grid, Cell tile, const Step& step) {
  const std::size_t x = tile[0];
  const std::size_t y = tile[1];
  if (y >= grid.size() || x >= grid[y].size()) return false;
  return grid[y][x] == '+' || grid[y][x] == (step.dx != 0 ? '=' : 'H');
}

// The first move of the shortest walk to any goal.
std::string walk(const json& walker, const std::set<Cell>& goals, const json& level) {
  const Cell at = walker["at"];
  if (at[0] % tile_px != 0 || at[1] % tile_px != 0) return walker["facing"];  // between two tiles
  const std::vector<std::string> grid = level["grid"];
  std::vector<Cell> queue{tile_of(at)};
  std::map<Cell, std::string> ways{{queue[0], "none"}};
  for (std::size_t index = 0; index < queue.size(); ++index) {
    for (const Step& step : steps) {
      const Cell tile = queue[index];
      const Cell next{tile[0] + step.dx, tile[1] + step.dy};
      if (!carries(grid, tile, step) || !carries(grid, next, step)) continue;
      if (!ways.emplace(next, index == 0 ? step.move : ways[tile]).second) continue;
      if (goals.count(next) > 0) return ways[next];
      queue.push_back(next);
    }
  }
  return "none";
}

// A top slice knocks down those below it, so only the tops need walking over.
std::set<Cell> unpressed_tops(const json& slices) {
  std::set<Cell> tiles;
  for (const json& slice : slices) {
    if (slice["kind"] != "top" || slice["state"] != "resting") continue;
    const auto [x, y] = tile_of(slice["at"]);
    for (int segment = 0; segment < 4; ++segment) {
      if (!slice["pressed"][segment].get<bool>()) tiles.insert({x + segment, y});
    }
  }
  return tiles;
}

json choose(const json& start, const json& turn) {
  const json& view = turn["view"];
  const Cell chef = view["chef"]["at"];
  if (view["chef_seat"] != start["seat"]) {  // this seat steers the egg
    return {{"move", walk(view["enemies"][0], {tile_of(chef)}, view["level"])}};
  }
  for (const json& enemy : view["enemies"]) {
    const int dx = enemy["at"][0].get<int>() - chef[0];
    const int dy = enemy["at"][1].get<int>() - chef[1];
    const bool close = enemy["state"] == "active" && std::abs(dx) + std::abs(dy) < 40;
    if (close && view["peppers"] > 0 && view["cloud"].is_null()) {
      const char* across = dx > 0 ? "right" : "left";
      const char* upright = dy > 0 ? "down" : "up";
      return {{"move", std::abs(dx) > std::abs(dy) ? across : upright}, {"pepper", true}};
    }
  }
  return {{"move", walk(view["chef"], unpressed_tops(view["slices"]), view["level"])}};
}

// @MAIN@
