#pragma once

#include <algorithm>

#include "runtime/game.h"
#include "sim/core/cell.h"
#include "sim/core/rules.h"

namespace coins {

enum class Move : std::uint8_t { stay, left, up, right, down };
constexpr auto names_of(Move) { return agon::name_list("stay", "left", "up", "right", "down"); }

enum class Phase : std::uint8_t { walk, collect };
constexpr auto names_of(Phase) { return agon::name_list("walk", "collect"); }

struct Config {
  int size = 9;
  int max_ticks = 200;
  int seats = 0;  // not listed: `prepare` fills it in

  static constexpr void fields(auto&& field) {
    field("size", &Config::size, {.min = 2, .max = 20, .about = "cells along a side"});
    field("max_ticks", &Config::max_ticks,
          {.min = 1, .max = 100'000, .about = "length of a match"});
  }
};

struct Miner {
  agon::Cell cell;
  int coins = 0;
  bool gone = false;

  static constexpr void fields(auto&& field) {
    field("cell", &Miner::cell);
    field("coins", &Miner::coins, {.min = 0, .max = 100'000});
    field("gone", &Miner::gone);
  }
};

struct View {
  int tick = 0;
  agon::Cell coin;
  agon::FixedVector<Miner, 4> miners;

  static constexpr void fields(auto&& field) {
    field("tick", &View::tick, {.min = 0});
    field("coin", &View::coin);
    field("miners", &View::miners);
  }
};

// The view, and what no bot may see.
struct State : View {
  agon::Stream luck;

  static constexpr void fields(auto&& field) {
    View::fields(field);
    field("luck", &State::luck);
  }
};

inline agon::Cell walk(agon::Cell from, Move move, int size) {
  const int dx = (move == Move::right) - (move == Move::left);
  const int dy = (move == Move::down) - (move == Move::up);
  return agon::cell_at(std::clamp(from.x + dx, 0, size - 1), std::clamp(from.y + dy, 0, size - 1));
}

inline agon::Cell any_cell(agon::Stream& luck, int size) {
  const int index = luck.below(size * size);
  return agon::cell_at(index % size, index / size);
}

struct Coins {
  using Config = coins::Config;
  using State = coins::State;
  using View = coins::View;
  using Action = Move;
  using Phase = coins::Phase;

  static constexpr agon::GameFacts facts{
      .name = "coins", .summary = "miners race to a coin", .max_seats = 4};

  static agon::Problem prepare(Config& config, int seats) {
    config.seats = seats;
    return {};
  }

  static void reset(State& state, const Config& config, agon::Seed seed) {
    state = {{}, agon::Stream(seed)};
    state.coin = any_cell(state.luck, config.size);
    while (state.miners.size() < config.seats)
      state.miners.push_back({any_cell(state.luck, config.size)});
  }

  static void step(State& state, const Config& config, std::span<const Move> moves, auto& probe) {
    probe.enter(Phase::walk);
    for (const int seat : acting(state, config)) {
      state.miners[seat].cell = walk(state.miners[seat].cell, moves[seat], config.size);
    }
    probe.enter(Phase::collect);
    bool taken = false;
    for (Miner& miner : state.miners) {
      if (miner.gone || miner.cell != state.coin) continue;
      ++miner.coins;
      taken = true;
    }
    if (taken) state.coin = any_cell(state.luck, config.size);
    ++state.tick;
  }

  static agon::Seats acting(const State& state, const Config& config) {
    agon::Seats seats;
    for (int seat = 0; seat < config.seats; ++seat) {
      if (!state.miners[seat].gone) seats.add(seat);
    }
    return seats;
  }

  static const View& view(const State& state, const Config&, int /*seat*/, View& /*scratch*/) {
    return state;
  }
  static void forfeit(State& state, const Config&, int seat) { state.miners[seat].gone = true; }
  static bool over(const State& state, const Config& config) {
    return state.tick >= config.max_ticks;
  }
  static agon::Outcome outcome(const State& state, const Config&, int seat) {
    return {.score = state.miners[seat].coins, .merit = {state.miners[seat].coins}};
  }
};

agon::Game game();

}  // namespace coins
