#pragma once

#include "tests/sim/battlesnake/model.h"

namespace agon::battlesnake::model {

// What each map may do at the end of a turn, in the manual's own terms. It follows one match from
// its start, and is given each state as steps 1 to 7 left it. Only the food points come from the
// engine's tables.
class MapRules {
 public:
  explicit MapRules(const Config& config) : name_(name_of(config.map)) {
    for (const Cell cell : config.food_points) points_.emplace(cell.x, cell.y);
  }

  [[nodiscard]] bool allows_food(const Game& game, const Places& food) const {
    Places added = food;
    for (const Place& item : game.food) {
      if (added.erase(item) == 0) return false;
    }
    const auto is_free = [&](Place place) { return takes_food(game, place); };
    const auto [fewest, most] = new_items(game);
    if (!std::ranges::all_of(added, is_free) || std::ssize(added) > most) return false;
    return std::ssize(added) >= fewest || added == game.cells_where(is_free);
  }

  [[nodiscard]] bool allows_hazards(const Game& game, const Depths& hazards) {
    const int every = game.settings.shrink_every;
    if (name_ == "royale" || game.ruleset_is("royale")) {
      const Depths old = game.turn == 1 ? Depths() : game.hazards;
      return game.turn % every == 0 ? has_shrunk(game, old, hazards) : hazards == old;
    }
    if (name_ == "snail_mode") return hazards == trails(game);
    if (name_ == "sinkholes") return hazards == sinkhole(game, every < 1 ? 10 : every);
    if (name_ == "hz_hazard_pits") return hazards == pits(game);
    if (name_ == "healing_pools" && every > 0 && game.turn > every &&
        (game.turn - 1) % every == 0) {
      return std::ranges::includes(game.hazards, hazards) &&
             std::ssize(hazards) == std::max<std::ptrdiff_t>(std::ssize(game.hazards) - 1, 0);
    }
    const Places added = game.cells_where(
        [&](Place place) { return hazards.contains(place) && !game.hazards.contains(place); });
    if (!std::ranges::includes(hazards, game.hazards)) return false;
    if (game.hazards.empty() && !added.empty()) origin_ = *added.begin();
    return allows_growth(game, added);
  }

 private:
  static int distance(Place a, Place b) {
    return std::max(std::abs(a.first - b.first), std::abs(a.second - b.second));
  }

  static Depths one_deep(const Places& places) {
    Depths depths;
    for (const Place& place : places) depths[place] = 1;
    return depths;
  }

  [[nodiscard]] bool is_castle() const { return name_.starts_with("hz_castle"); }

  [[nodiscard]] std::pair<int, int> new_items(const Game& game) const {
    const auto left = static_cast<int>(game.food.size());
    const Settings& settings = game.settings;
    if (name_ == "empty") return {0, 0};
    if (name_ == "arcade_maze") return {settings.food_chance >= 99, settings.food_chance > 0};
    if (is_castle()) {
      const bool due = game.turn >= 11 && left < (name_.ends_with("xl") ? 4 : 2);
      return {due, due};
    }
    const int shortfall = settings.minimum_food - left;
    if (shortfall > 0) return {shortfall, shortfall};
    return {settings.food_chance > 100, settings.food_chance > 1};
  }

  [[nodiscard]] bool takes_food(const Game& game, Place place) const {
    if (name_.find("bridges") != std::string_view::npos) {
      const bool hazard = game.ruleset_is("royale") ? false : game.hazards.contains(place);
      return !hazard && game.eligible(place);
    }
    if (points_.empty()) return game.eligible(place);
    const int reach = is_castle() ? 1 : 0;
    const auto near = [&](Place other) { return steps_between(other, place) <= reach; };
    return points_.contains(place) && std::ranges::none_of(game.food, near) &&
           std::ranges::none_of(game.worms, [&](const Worm& worm) {
             return worm.lies_on(place) || near(worm.body[0]);
           });
  }

  // The least and the most x and y.
  static std::array<int, 4> bounds(const Places& places) {
    std::array<int, 4> box{max_side, -1, max_side, -1};
    for (const auto& [x, y] : places) {
      box = {std::min(box[0], x), std::max(box[1], x), std::min(box[2], y), std::max(box[3], y)};
    }
    return box;
  }

  // The four rectangles in which one side of these cells' has moved out by `by`.
  static std::vector<Places> with_a_side_moved(const Game& game, const Places& places, int by) {
    std::vector<Places> rectangles;
    for (int side = 0; side < 4; ++side) {
      std::array<int, 4> box = bounds(places);
      box[side] += side % 2 == 0 ? -by : by;
      rectangles.push_back(game.cells_where([&](Place place) {
        const auto [x, y] = place;
        return x >= box[0] && x <= box[1] && y >= box[2] && y <= box[3];
      }));
    }
    return rectangles;
  }

  static bool has_shrunk(const Game& game, const Depths& old, const Depths& hazards) {
    const auto safe = [&](const Depths& depths) {
      return game.cells_where([&](Place place) { return !depths.contains(place); });
    };
    return hazards == one_deep(game.cells_where([&](Place at) { return hazards.contains(at); })) &&
           std::ranges::count(with_a_side_moved(game, safe(old), -1), safe(hazards)) > 0;
  }

  static Depths trails(const Game& game) {
    Depths next;
    for (const auto& stack : game.hazards) {
      const auto [place, depth] = stack;
      const Place below{place.first, place.second - game.settings.height};
      const auto is_there = [&](const Worm& worm) { return worm.alive() && worm.body[0] == below; };
      if (game.on_board(place)) {
        if (depth > 1) next[place] += depth - 1;
      } else if (std::ranges::none_of(game.worms, is_there)) {
        next[below] += depth;
      }
    }
    return next;
  }

  static Depths sinkhole(const Game& game, int every) {
    const int width = game.settings.width;
    const Place centre{width / 2, game.settings.height / 2};
    const int last = width == 7 ? 2 : width == 19 ? 6 : 4;
    Depths depths;
    for (int ring = 0; ring <= last && 2 + ring * every <= game.turn; ++ring) {
      for (const Place& place :
           game.cells_where([&](Place at) { return distance(at, centre) <= ring; })) {
        if (ring == 0 || steps_between(place, centre) < 2 * ring) ++depths[place];
      }
    }
    return depths;
  }

  static Depths pits(const Game& game) {
    const int depth =
        std::array{0, 1, 2, 3, 4, 4, 4}[(game.turn - 1) / game.settings.shrink_every % 7];
    Depths depths;
    for (const Place& place :
         game.cells_where([](Place at) { return at.first * at.second % 2 == 1; })) {
      if (depth > 0 && steps_between(place, {5, 5}) < 8) depths[place] = depth;
    }
    return depths;
  }

  // Walks the spiral: one cell up, one right, two down, two left, three up, and so on.
  [[nodiscard]] Place spiral(int cells) const {
    constexpr std::array<Place, 4> ways{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
    Place at = origin_;
    for (int leg = 0; cells > 0; ++leg) {
      for (int step = 0; step <= leg / 2 && cells > 0; ++step, --cells) {
        at = {at.first + ways[leg % 4].first, at.second + ways[leg % 4].second};
      }
    }
    return at;
  }

  [[nodiscard]] bool is_origin(const Places& added, int low, int high) const {
    const auto [x, y] = origin_;
    return added.size() == 1 && std::min(x, y) >= low && std::max(x, y) <= high;
  }

  [[nodiscard]] bool allows_growth(const Game& game, const Places& added) const {
    const int turn = game.turn;
    const int width = game.settings.width;
    const Places free =
        game.cells_where([&](Place place) { return !game.hazards.contains(place); });
    if (free.empty()) return true;
    if (name_ == "hz_scatter" && turn % 2 == 0) return added.size() == 1;
    if (name_ == "hz_spiral" && turn % 3 == 0) {
      if (turn == 3) return is_origin(added, 3 * width / 10, width - 1 - 3 * width / 10);
      const Place next = spiral(turn / 3 - 1);
      return added == (game.on_board(next) ? Places{next} : Places());
    }
    if (name_.ends_with("_box") && turn == 1) return is_origin(added, 2, width - 2);
    if (name_ == "hz_grow_box" && turn % 12 == 1) {
      Places box = game.cells_where([&](Place place) { return game.hazards.contains(place); });
      const std::vector<Places> grown = with_a_side_moved(game, box, 1);
      box.insert(added.begin(), added.end());
      return !added.empty() && std::ranges::count(grown, box) > 0;
    }
    if (name_ == "hz_expand_box" && turn % 20 == 1) {
      return added ==
             game.cells_where([&](Place at) { return distance(at, origin_) == turn / 20; });
    }
    if (name_ == "hz_expand_scatter" && turn % 2 == 1) {
      if (turn == 1) return is_origin(added, 1, width - 1);
      return added.size() == 1 && std::ranges::none_of(free, [&](Place place) {
               return distance(place, origin_) < distance(*added.begin(), origin_);
             });
    }
    return added.empty();
  }

  std::string_view name_;
  Places points_;
  Place origin_;  // the first hazard
};

}  // namespace agon::battlesnake::model
