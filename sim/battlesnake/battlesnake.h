#pragma once

#include "sim/battlesnake/single.h"
#include "sim/battlesnake/snapshot.h"
#include "sim/core/rules.h"

namespace agon {

struct Battlesnake {
  using Config = battlesnake::Config;
  using State = battlesnake::State;
  using Action = battlesnake::Move;
  using View = battlesnake::View;
  using PlainView = battlesnake::PlainView;
  using Snapshot = battlesnake::Snapshot;
  using Phase = battlesnake::Phase;

  static constexpr GameFacts facts{
      .name = "battlesnake",
      .summary = "the official Battlesnake rules: eat, grow and be the last snake alive",
      .min_seats = 1,
      .max_seats = battlesnake::max_snakes,
      .default_seats = 2,
      .default_seeds = 50,
      .tick_ms = 150};

  static Problem prepare(Config& config, int seats) { return battlesnake::prepare(config, seats); }

  static void reset(State& state, const Config& config, Seed seed) {
    battlesnake::Opening opening;
    draw_opening(config, seed, opening);
    battlesnake::single::set_up(state, config, /*lane=*/0, opening);
  }

  static Seats acting(const State& state, const Config& /*config*/) { return {state.living}; }

  static const View& view(const State& state, const Config& /*config*/, int /*seat*/,
                          View& /*scratch*/) {
    return state;
  }

  [[gnu::always_inline]] static void step(State& state, const Config& config,
                                          std::span<const Action> actions, auto& probe) {
    using namespace battlesnake;
    single::play_turn(state, config, actions.data(), Chance::on, probe);
  }

  static void step_without_chance(State& state, const Config& config,
                                  std::span<const Action> actions) {
    using namespace battlesnake;
    NoProbe probe;
    single::play_turn(state, config, actions.data(), Chance::off, probe);
  }

  static void forfeit(State& state, const Config& config, int seat) {
    using namespace battlesnake;
    if (!is_alive(state, seat)) return;
    single::eliminate(state, seat, single::code_of(Cause::forfeit), nobody, true);
    single::erase_body(state, config, seat, true);
    single::unblock(state, state.snakes[seat].head);
  }

  static bool over(const State& state, const Config& config) {
    return battlesnake::single::is_over(state, config);
  }

  static Outcome outcome(const State& state, const Config& /*config*/, int seat) {
    const int turns = turns_survived(state, seat);
    return {turns, {turns, is_alive(state, seat) ? 1 : 0}};
  }

  static battlesnake::Cause cause(const State& state, const Config& /*config*/, int seat) {
    return is_alive(state, seat) ? battlesnake::Cause::none : state.exits[seat].cause;
  }
  static bool trapped(const State& state, const Config& /*config*/, int seat) {
    return state.exits[seat].trapped;
  }

  static void describe(const View& view, const Config& config, PlainView& plain) {
    battlesnake::describe(view, config, plain);
  }
  static void snapshot(const State& state, const Config& config, Snapshot& snapshot) {
    take_snapshot(state, config, snapshot);
  }
  static Problem restore(State& state, const Config& config, const Snapshot& snapshot) {
    return battlesnake::restore(state, config, snapshot);
  }
};

}  // namespace agon
