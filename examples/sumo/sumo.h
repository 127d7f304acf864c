#pragma once

#include <cmath>
#include <memory>
#include <numbers>

#include "arena.h"
#include "runtime/game.h"

// An existing engine, wrapped. The State owns it and cannot be copied, and after each step the
// values that matter are copied out into listed fields.
struct Sumo {
  static constexpr agon::GameFacts facts{.name = "sumo",
                                         .summary = "push the others out of the ring",
                                         .min_seats = 2,
                                         .max_seats = 6,
                                         .tick_ms = 50};

  // North is towards lower y.
  enum class Action : std::uint8_t { rest, north, east, south, west };
  friend constexpr auto names_of(Action) {
    return agon::name_list("rest", "north", "east", "south", "west");
  }

  enum class Phase : std::uint8_t { push, physics, judge };
  friend constexpr auto names_of(Phase) { return agon::name_list("push", "physics", "judge"); }

  struct Config {
    float ring = 4;
    float strength = 4;
    int max_ticks = 600;
    int seats = 0;

    static constexpr void fields(auto&& field) {
      field("ring", &Config::ring, {.min = 3, .max = 10, .about = "radius, in metres"});
      field("strength", &Config::strength,
            {.min = 0, .max = 100, .about = "of a push, in newtons"});
      field("max_ticks", &Config::max_ticks, {.min = 1, .max = 100'000, .about = "ticks a match"});
    }
  };

  struct Wrestler {
    float x = 0;
    float y = 0;
    float speed_x = 0;
    float speed_y = 0;
    int ticks_in_ring = 0;
    bool out = false;

    static constexpr void fields(auto&& field) {
      field("x", &Wrestler::x);
      field("y", &Wrestler::y);
      field("speed_x", &Wrestler::speed_x);
      field("speed_y", &Wrestler::speed_y);
      field("ticks_in_ring", &Wrestler::ticks_in_ring);
      field("out", &Wrestler::out);
    }
  };

  struct View {
    int tick = 0;
    std::vector<Wrestler> wrestlers;

    static constexpr void fields(auto&& field) {
      field("tick", &View::tick);
      field("wrestlers", &View::wrestlers);
    }
  };

  struct State : View {
    std::unique_ptr<Arena> arena;
  };

  static agon::Problem prepare(Config& config, int seats) {
    config.seats = seats;
    return {};
  }

  static void reset(State& state, const Config& config, agon::Seed seed) {
    state = {{}, std::make_unique<Arena>()};
    const int turned = agon::Stream(seed).below(360);
    for (int seat = 0; seat < config.seats; ++seat) {
      const double degrees = turned + 360.0 * seat / config.seats;
      const b2Vec2 place =
          config.ring / 2 * b2Rot(static_cast<float>(degrees * std::numbers::pi / 180)).GetXAxis();
      state.arena->add_disc(place);
      state.wrestlers.push_back({.x = place.x, .y = place.y});
    }
  }

  static void step(State& state, const Config& config, std::span<const Action> actions,
                   auto& probe) {
    static const std::array<b2Vec2, 5> ways{{{0, 0}, {0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
    probe.enter(Phase::push);
    for (const int seat : acting(state, config))
      state.arena->disc(seat).ApplyForceToCenter(
          config.strength * ways[static_cast<int>(actions[seat])], /*wake=*/true);
    probe.enter(Phase::physics);
    state.arena->advance();
    probe.enter(Phase::judge);
    for (const int seat : acting(state, config)) {
      const b2Vec2 place = state.arena->disc(seat).GetPosition();
      const b2Vec2 speed = state.arena->disc(seat).GetLinearVelocity();
      Wrestler& wrestler = state.wrestlers[seat];
      wrestler = {place.x, place.y, speed.x, speed.y, wrestler.ticks_in_ring};
      if (place.Length() > config.ring) forfeit(state, config, seat);
      wrestler.ticks_in_ring += wrestler.out ? 0 : 1;
    }
    ++state.tick;
  }

  static agon::Seats acting(const State& state, const Config&) {
    agon::Seats seats;
    for (int seat = 0; seat < std::ssize(state.wrestlers); ++seat) {
      if (!state.wrestlers[seat].out) seats.add(seat);
    }
    return seats;
  }
  static const View& view(const State& state, const Config&, int /*seat*/, View&) { return state; }
  static void forfeit(State& state, const Config&, int seat) {
    state.wrestlers[seat].out = true;
    state.arena->disc(seat).SetEnabled(false);
  }
  static bool over(const State& state, const Config& config) {
    return state.tick >= config.max_ticks || acting(state, config).size() < 2;
  }
  static agon::Outcome outcome(const State& state, const Config&, int seat) {
    const int ticks = state.wrestlers[seat].ticks_in_ring;
    return {.score = ticks, .merit = {ticks}};
  }
};

agon::Game sumo_game();
