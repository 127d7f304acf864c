#include <map>
#include <set>

#include "tests/sim/snake/position.h"

namespace agon::snake {
namespace {

// Steps 2 to 6 word for word, on lists of cells, to check the grid and its shortcuts against.
class Model {
 public:
  struct Worm {
    std::vector<Cell> body;
    Direction direction;
    int grow;
    int score;
    Maybe<Cell> target;
  };
  std::vector<Worm> worms;
  std::set<Spot> remains;

  Model(const PlainView& view, const Torus& torus) : torus_(torus) {
    for (const ListedSnake& snake : view.snakes) {
      worms.push_back(
          {{snake.body.begin(), snake.body.end()}, snake.direction, snake.grow, snake.score});
    }
    for (const Cell cell : view.remains) remains.insert(spot_of(cell));
    for (const Cell cell : view.walls) walls_.insert(spot_of(cell));
    for (const Fruit& fruit : view.fruit) fruit_[spot_of(fruit.cell)] = fruit.value;
  }

  void step(const std::vector<Action>& actions) {
    for (std::size_t seat = 0; seat < worms.size(); ++seat) aim(worms[seat], actions[seat]);
    std::vector<Worm*> dying;
    for (Worm& worm : worms) {
      if (!worm.body.empty() && dies(worm)) dying.push_back(&worm);
    }
    const std::set<Spot> old_remains = remains;
    for (Worm* worm : dying) {
      worm->score -= static_cast<int>(worm->body.size()) - 1;
      shed(*worm);
      *worm = {.score = worm->score};
    }
    for (Worm& worm : worms) {
      if (!worm.body.empty()) move(worm, old_remains);
    }
  }

 private:
  void aim(Worm& worm, Action action) const {
    if (worm.body.empty() || action == Action::suicide) return;
    for (const Direction way : directions) {
      const bool reverses = worm.body.size() > 1 && way == opposite(worm.direction);
      if (action == action_of(way) && !reverses) worm.direction = way;
    }
    worm.target = torus_.move_cell(worm.body[0], worm.direction, 1);
  }

  [[nodiscard]] bool dies(const Worm& worm) const {
    if (!worm.target || walls_.contains(spot_of(*worm.target))) return true;
    return std::ranges::any_of(worms, [&](const Worm& other) {
      const auto staying = other.body.end() - (other.target && other.grow == 0 ? 1 : 0);
      if (std::find(other.body.begin(), staying, *worm.target) != staying) return true;
      return &other != &worm && other.target &&
             (other.target == worm.target ||
              (*other.target == worm.body[0] && *worm.target == other.body[0]));
    });
  }

  void shed(Worm& worm) {
    for (; worm.body.size() > 1; worm.body.pop_back()) remains.insert(spot_of(worm.body.back()));
  }

  void move(Worm& worm, const std::set<Spot>& old_remains) {
    worm.body.insert(worm.body.begin(), *worm.target);
    if (worm.grow > 0) {
      --worm.grow;
    } else {
      worm.body.pop_back();
    }
    const Spot spot = spot_of(*worm.target);
    remains.erase(spot);
    worm.score += old_remains.contains(spot) ? 1 : 0;
    if (!fruit_.contains(spot)) return;
    worm.score += fruit_[spot] == 0 ? 10 : fruit_[spot];
    worm.grow += fruit_[spot];
    if (fruit_[spot] == 0) shed(worm);
  }

  const Torus& torus_;
  std::set<Spot> walls_;
  std::map<Spot, int> fruit_;
};

// Mostly careful, so that snakes grow long before they crash.
Action unruly_action(const Position& game, int seat, Stream& stream) {
  if (stream.below(12) == 0) return Action(stream.below(6));
  Direction way{};
  for (int attempt = 0; attempt < 3; ++attempt) {
    way = directions[stream.below(4)];
    if (!is_blocked(game.board()[game.torus().next(game.snake(seat).head, way)])) break;
  }
  return action_of(way);
}

TEST(Tick, CrowdedPlayAgreesWithAPlainModel) {
  for (const int seats : {3, 10}) {
    Position game(seats, {"fruits=16", "mfprob=25", "respawn=1", "max_ticks=5000",
                          seats == 3 ? "walls=random" : "walls=none"});
    Stream stream(seats);
    while (!game.simulation().over()) {
      std::vector<Action> actions(seats);
      for (int seat = 0; seat < seats; ++seat) actions[seat] = unruly_action(game, seat, stream);
      const Seats acting = game.simulation().acting();
      Model model(game.plain(), game.torus());
      model.step(actions);
      game.step(actions);

      const PlainView& after = game.plain();
      SCOPED_TRACE(after.tick);
      for (int seat = 0; seat < seats; ++seat) {
        const ListedSnake& snake = after.snakes[seat];
        const Model::Worm& worm = model.worms[seat];
        ASSERT_EQ(std::pair(snake.score, snake.grow), std::pair(worm.score, worm.grow));
        if (acting.contains(seat)) {
          ASSERT_TRUE(std::ranges::equal(snake.body, worm.body));
        } else if (!snake.body.empty()) {
          model.remains.erase(spot_of(snake.body[0]));
        }
      }
      ASSERT_TRUE(std::ranges::equal(after.remains, model.remains, {}, spot_of));
    }
  }
}

}  // namespace
}  // namespace agon::snake
