#pragma once

#include "sim/core/rules.h"
#include "sim/trek/inputs.h"
#include "sim/trek/snapshot.h"
#include "sim/trek/state.h"
#include "sim/trek/view.h"

namespace agon {
namespace trek {

enum class Phase : std::uint8_t { orders, weapons, move, torpedoes, damage, upkeep, sensors };
constexpr auto names_of(Phase) {
  return name_list("orders", "weapons", "move", "torpedoes", "damage", "upkeep", "sensors");
}

// The number for the next ship to join, or nothing if the game is full.
Maybe<int> joining_number(const Players& players, int next_number);

}  // namespace trek

// Starships on a torus, who fight under fog of war for kills and planets.
struct Trek {
  using Config = trek::Config;
  using State = trek::State;
  using Snapshot = trek::Snapshot;
  using Action = trek::Action;
  using Event = trek::Event;
  using View = trek::View;
  using Phase = trek::Phase;

  static constexpr GameFacts facts{
      .name = "trek",
      .summary = "starships fight for planets under fog of war, alone or in teams",
      .min_seats = 1,
      .max_seats = trek::max_ships,
      .default_seats = 2,
      .default_seeds = 100,
      .tick_ms = 100,
      .hidden_information = true};

  static Problem prepare(Config& config, int seats);
  static void reset(State& state, const Config& config, Seed seed);
  static Problem apply(State& state, const Config& config, const Event& event);
  static void forfeit(State& state, const Config& config, int seat);

  static Seats acting(const State& state, const Config& /*config*/) { return state.alive; }
  static const View& view(const State& state, const Config& config, int seat, View& scratch);

  static void redraw_hidden(State& state, const Config& config, int seat, Stream& luck);

  // Compiled for NoProbe and PhaseProbe.
  template <class Probe>
  static void step(State& state, const Config& config, std::span<const Action> actions,
                   Probe& probe);

  static bool over(const State& state, const Config& config) {
    return state.tick >= config.max_ticks;
  }
  static Outcome outcome(const State& state, const Config& config, int seat);
  static trek::Cause cause(const State& state, const Config& /*config*/, int seat) {
    return state.last_deaths[seat];
  }
  static int team(const Config& config, int seat) { return config.side_of[seat]; }

  static void snapshot(const State& state, const Config& config, Snapshot& listed);
  static Problem restore(State& state, const Config& config, const Snapshot& listed);
};

}  // namespace agon
