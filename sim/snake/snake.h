#pragma once

#include "sim/core/rules.h"
#include "sim/snake/events.h"
#include "sim/snake/snapshot.h"
#include "sim/snake/step.h"

namespace agon {

// Snakes racing for fruit on a torus, after Sandro Santilli's sins.
struct Snake {
  using Config = snake::Config;
  using State = snake::State;
  using Action = snake::Action;
  using View = snake::Board;
  using Phase = snake::Phase;
  using Snapshot = snake::Snapshot;
  using PlainView = snake::PlainView;
  using Event = snake::Event;

  static constexpr GameFacts facts{.name = "snake",
                                   .summary = "snakes race for fruit on a board whose edges join",
                                   .min_seats = 1,
                                   .max_seats = snake::max_snakes,
                                   .default_seats = 2,
                                   .default_seeds = 100,
                                   .tick_ms = 50};

  static Problem prepare(Config& config, int seats);
  static void reset(State& state, const Config& config, Seed seed);

  static Seats acting(const State& state, const Config& /*config*/) { return state.alive; }
  static const View& view(const State& state, const Config& /*config*/, int /*seat*/,
                          View& /*scratch*/) {
    return state.board;
  }
  [[gnu::always_inline]] static void step(State& state, const Config& config,
                                          std::span<const Action> actions, auto& probe) {
    snake::step(state, config, actions, probe);
  }
  static void forfeit(State& state, const Config& config, int seat);

  static bool over(const State& state, const Config& config) {
    return state.board.tick >= config.max_ticks || (config.one_life() && decided(state));
  }
  static Outcome outcome(const State& state, const Config& config, int seat);
  static snake::Cause cause(const State& state, const Config& /*config*/, int seat) {
    return state.last_deaths[seat].cause;
  }
  static bool trapped(const State& state, const Config& /*config*/, int seat) {
    return state.last_deaths[seat].trapped;
  }

  static constexpr auto snapshot = snake::take_snapshot;
  static constexpr auto restore = snake::restore;
  static constexpr auto describe = snake::describe;
  static constexpr auto apply = snake::apply;

 private:
  // With one life: nobody is left, or the last of several snakes is ahead of them all.
  static bool decided(const State& state);
};

}  // namespace agon
