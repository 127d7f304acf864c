#include "sim/burger/progress.h"

#include "sim/burger/enemies.h"
#include "sim/burger/slices.h"

namespace agon::burger {
namespace {

constexpr int clearing_points = 2000;
constexpr int points_per_tick_left = 2;  // at 1, waiting for a treat would pay
constexpr int points_per_life_left = 500;
constexpr int extra_life_points = 10'000;

void add_stock(int& stock, std::int64_t more) {
  stock = static_cast<int>(std::min<std::int64_t>(stock + more, stock_limit));
}

void draw_treat_wait(Luck& luck) { luck.treat_wait = 400 + luck.treats.below(501); }

void start_life(State& state, const Config& config) {
  state.chef = {point_of(state.level.chef)};
  state.cloud = {};
  state.enemies.clear();
  for (int slot = 0; slot < state.luck.enemies.size(); ++slot)
    state.enemies.push_back(enemy_in_slot(config, slot));
}

void start_level(State& state, const Config& config, int number) {
  state.level_number = number;
  state.level = config.level_numbered(number);
  state.ticks_left = config.ticks_for_level();
  state.treat = {};
  state.treats_left = config.treats;
  state.slices.clear();
  for (const SliceStart& start : state.level.slices)
    state.slices.push_back({point_of(start.tile), start.kind, start.column});
  index_slices(state);

  Luck& luck = state.luck;
  const Stream level_luck = luck.match.split(number);
  luck.treats = level_luck.split(0);
  draw_treat_wait(luck);
  luck.enemies.clear();
  for (int slot = 0; slot < config.enemies_in_level(number); ++slot)
    luck.enemies.push_back(level_luck.split(1 + slot));
  start_life(state, config);
}

void start_leg(State& state, const Config& config, int level_number) {
  static_cast<Tally&>(state) = {};
  state.lives = config.lives;
  state.peppers = config.versus ? config.versus_peppers : config.peppers;
  start_level(state, config, level_number);
}

}  // namespace

void start_match(State& state, const Config& config, Seed seed) {
  static_cast<Ending&>(state) = {};
  state.tick = 0;
  state.chef_seat = 0;
  state.first_leg = {};
  state.luck.match = Stream(seed);
  const int unchosen = config.versus ? 1 + Stream(seed, 1).below(level_count) : 1;
  start_leg(state, config, config.level > 0 ? config.level : unchosen);
}

void resign(State& state, int seat) {
  state.resigned[seat] = true;
  state.over = true;
}

void put_out_treat(State& state) {
  const auto points = static_cast<std::int16_t>(500 * (1 + state.luck.treats.below(3)));
  state.treat = Treat{point_of(state.level.treat), treat_ticks, points};
  --state.treats_left;
  draw_treat_wait(state.luck);
}

void take_or_age_treat(State& state) {
  if (near(state.chef.at, state.treat->at, touch_reach)) {
    state.score += state.treat->points;
    add_stock(state.peppers, 1);
    state.treat = {};
  } else if (--state.treat->timer == 0) {
    state.treat = {};
  }
}

void lose_life(State& state, const Config& config) {
  --state.lives;
  ++state.lives_lost;
  start_life(state, config);
}

void add_clearing_bonus(State& state, const Config& config) {
  state.score += clearing_points + points_per_tick_left * state.ticks_left +
                 points_per_life_left * state.lives;
  if (!config.versus) add_stock(state.peppers, 1);
}

void grant_extra_lives(State& state, std::int64_t earlier_score) {
  add_stock(state.lives, state.score / extra_life_points - earlier_score / extra_life_points);
}

void leave_level(State& state, const Config& config) {
  const bool has_time = state.tick < config.max_ticks;
  if (has_time && config.versus && !state.first_leg) {
    state.first_leg = static_cast<const Tally&>(state);
    state.chef_seat = 1;
    start_leg(state, config, state.level_number);
  } else if (has_time && !config.versus && state.unserved == 0) {
    start_level(state, config, state.level_number + 1);
  } else {
    state.over = true;
  }
}

}  // namespace agon::burger
