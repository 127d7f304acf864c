#pragma once

#include "runtime/game.h"
#include "sim/core/cell.h"

struct Coins {
  static constexpr agon::GameFacts facts{.name = "coins", .summary = "a chase", .max_seats = 4};

  enum class Action : std::uint8_t { up, right, down, left };
  friend constexpr auto names_of(Action) { return agon::name_list("up", "right", "down", "left"); }

  enum class Phase : std::uint8_t { walk, drop };
  friend constexpr auto names_of(Phase) { return agon::name_list("walk", "drop"); }

  struct Config {
    int size = 9;
    int max_ticks = 200;
    int seats = 0;  // not listed: `prepare` fills it in

    static constexpr void fields(auto&& field) {
      field("size", &Config::size, {.min = 2, .max = 20, .about = "cells along a side"});
      field("max_ticks", &Config::max_ticks, {.min = 1, .max = 100'000, .about = "ticks a match"});
    }
  };

  struct View {
    int tick = 0;
    agon::Cell coin;
    agon::FixedVector<agon::Cell, facts.max_seats> miners;
    agon::FixedVector<int, facts.max_seats> scores;

    static constexpr void fields(auto&& field) {
      field("tick", &View::tick, {.min = 0});
      field("coin", &View::coin);
      field("miners", &View::miners);
      field("scores", &View::scores, {.min = 0, .max = 100'000});
    }
  };

  // The view, and what no bot sees.
  struct State : View {
    agon::Stream luck;
    std::uint32_t gone = 0;  // a bit for each seat

    static constexpr void fields(auto&& field) {
      View::fields(field);
      field("luck", &State::luck);
      field("gone", &State::gone);
    }
  };

  static agon::Problem prepare(Config& config, int seats) {
    config.seats = seats;
    return {};
  }

  static agon::Cell any_cell(State& state, const Config& config) {
    const int index = state.luck.below(config.size * config.size);
    return agon::cell_at(index % config.size, index / config.size);
  }

  static void reset(State& state, const Config& config, agon::Seed seed) {
    state = {{}, agon::Stream(seed)};
    state.coin = any_cell(state, config);
    while (state.miners.size() < config.seats) state.miners.push_back(any_cell(state, config));
    state.scores.assign(config.seats, 0);
  }

  static void step(State& state, const Config& config, std::span<const Action> moves, auto& probe) {
    probe.enter(Phase::walk);
    bool taken = false;
    for (const int seat : acting(state, config)) {
      agon::Cell& miner = state.miners[seat];
      const int x = miner.x + (moves[seat] == Action::right) - (moves[seat] == Action::left);
      const int y = miner.y + (moves[seat] == Action::down) - (moves[seat] == Action::up);
      miner = agon::cell_at(std::clamp(x, 0, config.size - 1), std::clamp(y, 0, config.size - 1));
      if (miner != state.coin) continue;
      ++state.scores[seat];
      taken = true;
    }
    probe.enter(Phase::drop);
    if (taken) state.coin = any_cell(state, config);
    ++state.tick;
  }

  static agon::Seats acting(const State& state, const Config& config) {
    return agon::Seats::first(config.seats).without({state.gone});
  }
  static const View& view(const State& state, const Config&, int /*seat*/, View&) { return state; }
  static void forfeit(State& state, const Config&, int seat) { state.gone |= 1U << seat; }
  static bool over(const State& state, const Config& config) {
    return state.tick >= config.max_ticks;
  }
  static agon::Outcome outcome(const State& state, const Config&, int seat) {
    return {.score = state.scores[seat], .merit = {state.scores[seat]}};
  }
};

agon::Game coins_game();
