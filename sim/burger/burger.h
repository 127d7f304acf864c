#pragma once

#include "sim/burger/enemies.h"
#include "sim/burger/progress.h"
#include "sim/burger/slices.h"
#include "sim/core/rules.h"

namespace agon::burger {

enum class Phase : std::uint8_t { chef, enemies, slices, items, ending };
constexpr auto names_of(Phase) { return name_list("chef", "enemies", "slices", "items", "ending"); }

enum class Cause : std::uint8_t { none, caught, out_of_time, resigned };
constexpr auto names_of(Cause) { return name_list("", "caught", "out-of-time", "resigned"); }

inline void move_chef(State& state, Action action) {
  if (action.pepper && state.peppers > 0 && !state.cloud) {
    const Way way = action.move != Way::none ? action.move : state.chef.facing;
    --state.peppers;
    state.cloud = Cloud{moved(state.chef.at, way, tile_px), cloud_ticks};
  }
  steer(state.level, state.chef, action.move);
}

inline void tend_treat(State& state) {
  if (state.treat) {
    take_or_age_treat(state);
  } else if (state.treats_left > 0 && --state.luck.treat_wait == 0) {
    put_out_treat(state);
  }
}

inline void count_tick(State& state, const Config& config) {
  ++state.tick;
  --state.ticks_left;
  if (state.unserved == 0 || state.lives == 0 || state.ticks_left == 0 ||
      state.tick >= config.max_ticks) {
    leave_level(state, config);
  }
}

struct Burger {
  using Config = burger::Config;
  using State = burger::State;
  using Snapshot = burger::Snapshot;
  using Action = burger::Action;
  using View = burger::View;
  using Phase = burger::Phase;

  static constexpr GameFacts facts{
      .name = "burger",
      .summary = "a chef walks burgers down to their plates, chased by the food",
      .min_seats = 1,
      .max_seats = 2,
      .default_seats = 1,
      .default_seeds = 100,
      .tick_ms = 50};

  static Problem prepare(Config& config, int seats);
  static void reset(State& state, const Config& config, Seed seed) {
    start_match(state, config, seed);
  }

  static Seats acting(const State& /*state*/, const Config& config) {
    return {config.versus ? 0b11U : 0b1U};
  }
  static const View& view(const State& state, const Config& /*config*/, int /*seat*/,
                          View& /*scratch*/) {
    return state;
  }

  [[gnu::always_inline]] static void step(State& state, const Config& config,
                                          std::span<const Action> actions, auto& probe) {
    probe.enter(Phase::chef);
    const Action& chef = actions[state.chef_seat];
    const Action egg = config.versus ? actions[1 - state.chef_seat] : Action{};
    if (chef.resign) resign(state, state.chef_seat);
    if (egg.resign) resign(state, 1 - state.chef_seat);
    if (state.over) return;
    const Point chef_start = state.chef.at;
    const std::int64_t earlier_score = state.score;
    move_chef(state, chef);

    probe.enter(Phase::enemies);
    const bool touching = move_enemies(state, chef_start, egg.move);

    probe.enter(Phase::slices);
    if (state.falling > 0) drop_slices(state);
    press_slice(state);

    probe.enter(Phase::items);
    if (state.cloud) spread_pepper(state);
    tend_treat(state);

    probe.enter(Phase::ending);
    if (state.unserved == 0) {
      add_clearing_bonus(state, config);
    } else if (touching && chef_is_caught(state)) {
      lose_life(state, config);
    }
    if (state.score != earlier_score && !config.versus) grant_extra_lives(state, earlier_score);
    count_tick(state, config);
  }

  static void forfeit(State& state, const Config& /*config*/, int seat) { resign(state, seat); }
  static bool over(const State& state, const Config& /*config*/) { return state.over; }
  static Outcome outcome(const State& state, const Config& config, int seat);
  // What ended the seat's play as the chef.
  static Cause cause(const State& state, const Config& config, int seat);

  static void snapshot(const State& state, const Config& config, Snapshot& snapshot);
  static Problem restore(State& state, const Config& config, const Snapshot& snapshot);
};

static_assert(Rules<Burger> && HasSnapshot<Burger>);

}  // namespace agon::burger
