#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "sim/core/fields.h"
#include "sim/core/legal_actions.h"
#include "sim/core/probe.h"
#include "sim/core/problem.h"
#include "sim/core/random.h"
#include "sim/core/seats.h"

namespace agon {

struct GameFacts {
  std::string_view name;
  std::string_view summary;
  int min_seats = 1;
  int max_seats = 2;
  int default_seats = 2;
  int default_seeds = 100;
  int tick_ms = 100;  // the pace of viewers and live play

  // The game's traits, which choose its conformance tests and what agon offers for it.
  bool takes_turns = false;         // one seat acts at a time, and live play waits for a person
  bool has_chance = true;           // the seed decides something
  bool hidden_information = false;  // a view leaves out more than future luck; see HasHidden
  bool equal_seats = true;          // no seat has an advantage, such as the first move
};

// How one seat did. Seats are ranked by `merit`, compared left to right, higher being better.
struct Outcome {
  std::int64_t score = 0;
  std::array<std::int64_t, 3> merit{};
};

// How a seat went out. Where seats come back, it is how the seat last did.
struct Fate {
  static constexpr int cause_limit = 26;
  std::uint8_t cause = 0;  // a value of the game's enum, where 0 means that it never went out
  bool trapped = false;    // no action would have saved it on that tick

  bool operator==(const Fate&) const = default;
};

// The rules of a game: four types and a few functions that depend on nothing but their arguments.
//
// - Config lists the settings, `max_ticks` among them. Its unlisted members are for `prepare` to
//   fill: the seat count and any tables that are the same for every match.
// - State holds all that changes. The built-in games keep it trivially copyable and free of
// floating
//   point, so that it allocates nothing and plays the same everywhere. It may instead own memory,
//   or an engine that cannot be copied; such a game loses only what needs a copy.
// - An Action is a named enum or an unsigned integer of one or two bytes, or a struct of up to
// eight
//   bytes of those and bools. All zeros is what a seat that is not acting sends.
// - `view` returns either a part of the state or `scratch`, filled in.
// - `forfeit` takes a seat out of play for good. A step follows even if the game is then over,
//   unless ForfeitTakesTheTick.
template <class G>
concept Rules = std::is_default_constructible_v<typename G::State> &&
                std::is_trivially_copyable_v<typename G::Action> &&
                sizeof(typename G::Action) <= sizeof(std::uint64_t) &&
                alignof(typename G::Action) <= 2 && NamedEnum<typename G::Phase> &&
                requires(typename G::Config& settings, const typename G::Config& config,
                         typename G::State& state, const typename G::State& seen,
                         std::span<const typename G::Action> actions, typename G::View& scratch,
                         int seat, Seed seed, NoProbe probe) {
                  { G::facts } -> std::convertible_to<GameFacts>;
                  { config.max_ticks } -> std::convertible_to<int>;
                  { G::prepare(settings, /*seats=*/seat) } -> std::same_as<Problem>;
                  G::reset(state, config, seed);
                  { G::acting(seen, config) } -> std::same_as<Seats>;
                  { G::view(seen, config, seat, scratch) } -> std::same_as<const typename G::View&>;
                  G::step(state, config, actions, probe);
                  G::forfeit(state, config, seat);
                  { G::over(seen, config) } -> std::same_as<bool>;
                  { G::outcome(seen, config, seat) } -> std::same_as<Outcome>;
                };

// A State that is laid out for speed, or that is an engine's, lists no fields. The game converts it
// to a Snapshot that does, so its storage can change without changing a hash.
template <class G>
concept HasSnapshot =
    requires(const typename G::State& state, const typename G::Config& config,
             typename G::Snapshot& snapshot) { G::snapshot(state, config, snapshot); };

// The way back, which playing on from a position needs. It must refuse, and never crash on, a
// snapshot that no match could reach.
template <class G>
concept HasRestore = requires(typename G::State& state, const typename G::Config& config,
                              const typename G::Snapshot& snapshot) {
  { G::restore(state, config, snapshot) } -> std::same_as<Problem>;
};

// A game with illegal actions adds the legal ones of an acting seat to an empty set: at least one,
// so a player who cannot move needs a "pass". Its `step` is then given no other.
template <class G>
concept HasLegal =
    requires(const typename G::State& state, const typename G::Config& config, int seat,
             LegalActions& actions) { G::legal(state, config, seat, actions); };

// In these games no step follows a forfeit, since the seat has no action that the step could take.
// Whoever acts then is asked in the next tick.
template <class G>
concept ForfeitTakesTheTick = HasLegal<G> || G::facts.takes_turns;

// A game with hidden information says what is hidden by drawing it anew: all that `seat` may not
// know, such as the other hands and the order of the deck. The seat's view must stay as it was.
template <class G>
concept HasHidden = requires(typename G::State& state, const typename G::Config& config, int seat,
                             Stream& luck) { G::redraw_hidden(state, config, seat, luck); };

// A State that lists its own fields may vet one that was read from outside.
template <class G>
concept VetsState = requires(const typename G::State& state, const typename G::Config& config) {
  { G::vet(state, config) } -> std::same_as<Problem>;
};

// A View laid out for speed is put into plainer terms for bots that read JSON.
template <class G>
concept HasPlainView = requires(const typename G::View& view, const typename G::Config& config,
                                typename G::PlainView& plain) { G::describe(view, config, plain); };

// Seats for which `team` gives the same number are team-mates: they win and lose together.
template <class G>
concept HasTeams = requires(const typename G::Config& config, int seat) {
  { G::team(config, seat) } -> std::same_as<int>;
};

// A game names the ways of going out with an enum, whose first value stands for none of them.
template <class G>
concept HasCauses =
    requires(const typename G::State& state, const typename G::Config& config, int seat) {
      { G::cause(state, config, seat) } -> NamedEnum;
    };

// It may also tell whether a seat that went out had any action left that would have saved it.
template <class G>
concept HasTrapped = HasCauses<G> && requires(const typename G::State& state,
                                              const typename G::Config& config, int seat) {
  { G::trapped(state, config, seat) } -> std::same_as<bool>;
};

// Changes between ticks that are not actions, such as a player joining. Replays record them.
template <class G>
concept HasEvents = requires(typename G::State& state, const typename G::Config& config,
                             const typename G::Event& event) {
  { G::apply(state, config, event) } -> std::same_as<Problem>;
};

// A step without its random events, which `agon step` offers as a forward model.
template <class G>
concept HasForwardModel = requires(typename G::State& state, const typename G::Config& config,
                                   std::span<const typename G::Action> actions) {
  G::step_without_chance(state, config, actions);
};

}  // namespace agon
