#pragma once

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "games/games.h"
#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "sim/snake/snake.h"

namespace agon::snake {

using Words = std::vector<std::string>;

// A match on a 12x12 board, unless the settings say otherwise.
class Position {
 public:
  explicit Position(int seats, const Words& settings = {}, Seed seed = 1) {
    Words all{"width=12", "height=12"};
    all.insert(all.end(), settings.begin(), settings.end());
    simulation_ = game().simulate(game().configure(all).value(), seats);
    simulation_->reset(seed);
  }

  // `snakes` are JSON objects, and `rest` is further keys of the state.
  explicit Position(const Words& snakes, std::string_view rest = {}, const Words& settings = {})
      : Position(static_cast<int>(snakes.size()), settings) {
    restore(fmt::format(R"({{"snakes":[{}]{}{}}})", fmt::join(snakes, ","), rest.empty() ? "" : ",",
                        rest));
  }

  static const Game& game() {
    static const Game game = snake_game();
    return game;
  }

  void restore(std::string_view json) {
    simulation_->restore(parse_object(*game().snapshot_type, json, "state").value());
  }
  void step(const std::vector<Action>& actions, int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      simulation_->step({reinterpret_cast<const char*>(actions.data()), actions.size()});
    }
  }
  void apply(const Event& event) { simulation_->apply(Value::of(event)); }

  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Torus& torus() const { return simulation_->config().as<Config>().torus; }
  [[nodiscard]] const Board& board() const { return simulation_->view(0).as<Board>(); }
  [[nodiscard]] const Snapshot& state() const { return simulation_->snapshot().as<Snapshot>(); }
  [[nodiscard]] const PlainView& plain() const {
    return simulation_->plain_view(0).as<PlainView>();
  }
  [[nodiscard]] const Player& snake(int seat) const { return board().snakes[seat]; }
  [[nodiscard]] bool alive(int seat) const { return snake(seat).status == Status::alive; }
  [[nodiscard]] Tile at(int x, int y) const { return board()[cell_at(x, y)]; }
  [[nodiscard]] std::string body(int seat) const {
    return json_text(Value::of(state().snakes[seat].body));
  }
  [[nodiscard]] std::string remains() const { return json_text(Value::of(state().remains)); }

 private:
  std::unique_ptr<Simulation> simulation_;
};

// A live snake as JSON. `rest` is further keys.
inline std::string live(std::string_view direction, std::string_view body,
                        std::string_view rest = R"("grow":0)") {
  return fmt::format(R"({{"direction":"{}","body":[{}],{}}})", direction, body, rest);
}

inline auto refused_with(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

}  // namespace agon::snake
