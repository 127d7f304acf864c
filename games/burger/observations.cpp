#include "games/burger/observations.h"

#include "runtime/env/observations.h"
#include "runtime/env/search_match.h"
#include "sim/burger/burger.h"

namespace agon::burger {
namespace {

// The chef, or for the other seat the egg that it steers.
Point own_place(const View& view, int seat) {
  return seat == view.chef_seat || view.enemies.empty() ? view.chef.at : view.enemies[0].at;
}

// Rows of four numbers: four about the seat, then one an enemy and one a slice.
struct FeaturesObservation {
  static constexpr std::string_view name = "features";
  using Number = float;
  using Row = std::array<float, 4>;

  static constexpr int first_enemy = 4;
  static constexpr int first_slice = first_enemy + enemy_limit;

  static ArrayShape shape(const Config& /*config*/) { return {first_slice + slice_limit, 4}; }

  static float flag(bool holds) { return holds ? 1 : 0; }
  static float tenths(int count) { return 0.1F * static_cast<float>(std::min(count, 10)); }

  static void write(const View& view, const Config& config, int seat, std::span<float> out) {
    constexpr float per_px = 1.0F / 1024;
    const auto put = [&](std::size_t row, const Row& numbers) {
      std::memcpy(&out[row * numbers.size()], &numbers, sizeof numbers);
    };
    const Point self = own_place(view, seat);
    const auto put_piece = [&](int row, Point at, float third, float fourth) {
      put(row, {per_px * static_cast<float>(at.x - self.x),
                per_px * static_cast<float>(at.y - self.y), third, fourth});
    };
    const int x = (self.x + tile_px / 2) / tile_px;
    const int y = (self.y + tile_px / 2) / tile_px;
    const Level& level = view.level;
    put(0, {per_px * static_cast<float>(self.x), per_px * static_cast<float>(self.y),
            tenths(view.lives), tenths(view.peppers)});
    put(1, {flag(level.floor(x, y) && level.floor(x - 1, y)),
            flag(level.ladder(x, y) && level.ladder(x, y - 1)),
            flag(level.floor(x, y) && level.floor(x + 1, y)),
            flag(level.ladder(x, y) && level.ladder(x, y + 1))});
    put_piece(2, view.chef.at, flag(seat == view.chef_seat),
              static_cast<float>(view.ticks_left) / static_cast<float>(config.level_ticks));
    put_piece(3, view.treat ? view.treat->at : self, flag(view.treat.present),
              flag(view.cloud.present));
    for (int index = 0; index < view.enemies.size(); ++index) {
      const Enemy& enemy = view.enemies[index];
      if (!enemy.on_foot()) continue;
      put_piece(first_enemy + index, enemy.at, flag(enemy.state == EnemyState::active),
                flag(enemy.state == EnemyState::stunned));
    }
    for (int index = 0; index < view.slices.size(); ++index) {
      const Slice& slice = view.slices[index];
      if (slice.state == SliceState::served) continue;
      put_piece(first_slice + index, slice.at,
                static_cast<float>(segments - slice.pressed_count()) / segments,
                flag(slice.state == SliceState::falling));
    }
  }
};

struct PlanesObservation {
  static constexpr std::string_view name = "planes";
  using Number = std::uint8_t;

  enum Plane {
    floors,
    ladders,
    self,
    chef,
    active_enemies,
    stunned_enemies,
    unpressed_segments,
    other_segments,
    treat,
    cloud,
    peppers,
    plane_count
  };
  static constexpr std::size_t tiles = std::size_t{level_width} * level_height;

  static ArrayShape shape(const Config& /*config*/) {
    return {plane_count, level_height, level_width};
  }

  static void write(const View& view, const Config& /*config*/, int seat, std::span<Number> out) {
    const auto add = [&](Plane plane, int x, int y, int amount) {
      if (x < 0 || x >= level_width || y < 0 || y >= level_height) return;
      Number& number = out[plane * tiles + y * level_width + x];
      number = std::min(number + amount, 255);
    };
    // A piece between two tiles is shared between them.
    const auto put = [&](Plane plane, Point at) {
      const int past_x = at.x & (tile_px - 1);
      const int past_y = at.y & (tile_px - 1);
      const int x = (at.x - past_x) / tile_px;
      const int y = (at.y - past_y) / tile_px;
      const int share = 255 * std::max(past_x, past_y) / tile_px;
      add(plane, x, y, 255 - share);
      add(plane, x + (past_x > past_y ? 1 : 0), y + (past_x > past_y ? 0 : 1), share);
    };
    for (std::size_t tile = 0; tile < tiles; ++tile) {
      const int x = static_cast<int>(tile % level_width);
      const int y = static_cast<int>(tile / level_width);
      out[floors * tiles + tile] = 255 * static_cast<int>(view.level.floor(x, y));
      out[ladders * tiles + tile] = 255 * static_cast<int>(view.level.ladder(x, y));
    }
    put(self, own_place(view, seat));
    put(chef, view.chef.at);
    for (const Enemy& enemy : view.enemies) {
      if (enemy.on_foot())
        put(enemy.state == EnemyState::active ? active_enemies : stunned_enemies, enemy.at);
    }
    for (const Slice& slice : view.slices) {
      for (int segment = 0; segment < segments; ++segment) {
        const bool to_press = slice.state == SliceState::resting && !slice.pressed[segment];
        put(to_press ? unpressed_segments : other_segments,
            moved(slice.at, Way::right, segment * tile_px));
      }
    }
    if (view.treat) put(treat, view.treat->at);
    if (view.cloud) put(cloud, view.cloud->at);
    std::ranges::fill(out.subspan(peppers * tiles), 25 * std::clamp(view.peppers, 0, 10));
  }
};

struct EnvHints {
  // An agent that samples its actions would resign on half of its steps.
  static void mask(const View& /*view*/, const Config& /*config*/, int /*seat*/, bool* out) {
    static const int size = ActionSpace(type_of<Action>()).mask_size();
    std::fill_n(out, size - 1, true);
    out[size - 1] = false;
  }

  static bool ended_by_play(const State& state, const Config& config) {
    const bool is_last_leg = !config.versus || state.first_leg;
    const bool leg_ended =
        state.lives == 0 || state.ticks_left == 0 || (config.versus && state.unserved == 0);
    return state.tick < config.max_ticks || (is_last_leg && leg_ended);
  }
};

// Each enemy has luck of its own, and later levels have more enemies.
void complete_view(const SentView& /*sent*/, Object& listed) {
  auto& snapshot = *reinterpret_cast<Snapshot*>(listed.data());
  Luck& luck = snapshot.luck;
  while (luck.enemies.size() < snapshot.enemies.size())
    luck.enemies.push_back(luck.treats.split(luck.enemies.size()));
  luck.enemies.resize_for_overwrite(snapshot.enemies.size());
}

}  // namespace

void add_learning(Game& game) {
  add_observations<Burger, EnvHints, FeaturesObservation, PlanesObservation>(game);
  game.extensions.add(ViewCompletion{complete_view});
}

}  // namespace agon::burger
