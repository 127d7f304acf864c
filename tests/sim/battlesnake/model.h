#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "sim/battlesnake/snapshot.h"

namespace agon::battlesnake::model {

using Place = std::pair<int, int>;
using Places = std::set<Place>;
using Depths = std::map<Place, int>;  // of the cells that have hazards

struct Worm {
  std::vector<Place> body;  // head first; an eliminated snake keeps its last one
  int health = 0;
  Cause cause = Cause::none;
  int by = nobody;

  [[nodiscard]] bool alive() const { return cause == Cause::none; }
  [[nodiscard]] bool lies_on(Place place, int from = 0) const {
    return std::find(body.begin() + from, body.end(), place) != body.end();
  }
};

inline int steps_between(Place a, Place b) {
  return std::abs(a.first - b.first) + std::abs(a.second - b.second);
}

// Steps 1 to 7 of the manual word for word, on lists of cells, to check the packed boards and their
// shortcuts against. It shares no code with them.
struct Game {
  Settings settings;
  int turn = 0;
  std::vector<Worm> worms;
  Places food;
  Depths hazards;

  Game(const Settings& chosen, const Snapshot& start) : settings(chosen), turn(start.turn) {
    for (const ListedSnake& snake : start.snakes) {
      Worm& worm = worms.emplace_back(Worm{{}, snake.health, snake.eliminated});
      for (const Cell cell : snake.body) worm.body.emplace_back(cell.x, cell.y);
    }
    adopt_chance(start);
  }

  void adopt_chance(const Snapshot& from) {
    food.clear();
    hazards.clear();
    for (const Cell cell : from.food) food.emplace(cell.x, cell.y);
    for (const Cell cell : from.hazards) ++hazards[{cell.x, cell.y}];
    if (settings.map != Map::snail_mode) return;
    // As in the official engine, the trails to come lie above the board.
    for (const Worm& worm : worms) {
      if (!worm.alive() || worm.body.back() == worm.body.rbegin()[1]) continue;
      const auto [x, y] = worm.body.back();
      hazards[{x, y + settings.height}] = static_cast<int>(worm.body.size());
    }
  }

  void step(std::span<const Move> moves) {
    for (std::size_t seat = 0; seat < worms.size(); ++seat) {
      if (worms[seat].alive()) move(worms[seat], moves[seat]);
    }
    feed();
    for (Worm& worm : worms) {
      if (worm.alive() && worm.health == 0) worm.cause = Cause::out_of_health;
      if (worm.alive() && !on_board(worm.body[0])) worm.cause = Cause::wall_collision;
    }
    std::vector<Worm> judged = worms;
    for (int seat = 0; seat < std::ssize(worms); ++seat) {
      if (worms[seat].alive()) std::tie(judged[seat].cause, judged[seat].by) = collision(seat);
    }
    worms = judged;
    if (ruleset_is("constrictor")) constrict();
    ++turn;
  }

  [[nodiscard]] bool ruleset_is(std::string_view part) const {
    return name_of(settings.ruleset).find(part) != std::string_view::npos;
  }

  [[nodiscard]] bool on_board(Place place) const {
    const auto [x, y] = place;
    return x >= 0 && x < settings.width && y >= 0 && y < settings.height;
  }

  [[nodiscard]] Places cells_where(auto wanted) const {
    Places places;
    for (int x = 0; x < settings.width; ++x) {
      for (int y = 0; y < settings.height; ++y) {
        if (wanted(Place{x, y})) places.emplace(x, y);
      }
    }
    return places;
  }

  [[nodiscard]] Depths hazards_on_board() const {
    Depths kept = hazards;
    std::erase_if(kept, [&](const auto& stack) { return !on_board(stack.first); });
    return kept;
  }

  // Whether the standard map may put food on a cell.
  [[nodiscard]] bool eligible(Place place) const {
    return !food.contains(place) && std::ranges::none_of(worms, [&](const Worm& worm) {
      return worm.alive() && (worm.lies_on(place) || steps_between(worm.body[0], place) == 1);
    });
  }

 private:
  void move(Worm& worm, Move way) {
    auto [x, y] = worm.body[0];
    x += int{way == Move::right} - int{way == Move::left};
    y += int{way == Move::up} - int{way == Move::down};
    if (ruleset_is("wrapped")) {
      x = (x + settings.width) % settings.width;
      y = (y + settings.height) % settings.height;
    }
    worm.body.insert(worm.body.begin(), {x, y});
    worm.body.pop_back();
    --worm.health;
    if (food.contains({x, y}) || !hazards.contains({x, y})) return;
    for (int layer = 0; layer < hazards.at({x, y}); ++layer) {
      worm.health = std::clamp(worm.health - settings.hazard_damage, 0, 100);
      if (worm.health == 0) worm.cause = Cause::hazard;
    }
  }

  void feed() {
    const Places served = food;
    for (Worm& worm : worms) {
      if (!worm.alive() || !served.contains(worm.body[0])) continue;
      worm.health = 100;
      worm.body.push_back(worm.body.back());
      food.erase(worm.body[0]);
    }
  }

  [[nodiscard]] std::pair<Cause, int> collision(int seat) const {
    const Worm& worm = worms[seat];
    if (worm.lies_on(worm.body[0], 1)) return {Cause::self_collision, seat};
    int longest = nobody;
    for (int other = 0; other < std::ssize(worms); ++other) {
      const Worm& rival = worms[other];
      if (other == seat || !rival.alive()) continue;
      if (rival.lies_on(worm.body[0], 1)) return {Cause::snake_collision, other};
      if (rival.body[0] != worm.body[0] || rival.body.size() < worm.body.size()) continue;
      if (longest == nobody || rival.body.size() > worms[longest].body.size()) longest = other;
    }
    return {longest == nobody ? Cause::none : Cause::head_collision, longest};
  }

  void constrict() {
    food.clear();
    for (Worm& worm : worms) {
      worm.health = 100;
      if (worm.body.back() != worm.body.rbegin()[1]) worm.body.push_back(worm.body.back());
    }
  }
};

}  // namespace agon::battlesnake::model
