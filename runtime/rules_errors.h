#pragma once

#include "sim/core/rules.h"

namespace agon {

// Takes the concept Rules apart, so that the compiler's first error says what to change.
template <class G>
consteval void explain_rules() {
  static_assert(
      requires {
        typename G::Config;
        typename G::State;
        typename G::Action;
        typename G::View;
        typename G::Phase;
      }, "a game needs the member types Config, State, Action, View and Phase");
  using Config = typename G::Config;
  using State = typename G::State;
  using Action = typename G::Action;
  using View = typename G::View;
  static_assert(
      requires { GameFacts{G::facts}; },
      "add: static constexpr agon::GameFacts facts{.name = ...};");
  static_assert(G::facts.max_seats <= seat_limit, "a game has at most 32 seats: lower max_seats");
  static_assert(NamedEnum<typename G::Phase>,
                "Phase must be an enum with a function names_of(Phase) beside it");
  static_assert(
      std::is_default_constructible_v<State>,
      "State needs a default constructor: hold an engine by std::unique_ptr, and make it in reset");
  static_assert(
      std::is_trivially_copyable_v<Action> && sizeof(Action) <= 8 && alignof(Action) <= 2,
      "Action must be an enum or unsigned integer of 1 or 2 bytes, as in `enum class Action : "
      "std::uint8_t`, or a struct of up to 8 bytes of those");
  static_assert(
      requires(Config config) { config.max_ticks; }, "Config needs a setting `int max_ticks`");
  static_assert(
      requires(Config config) {
        { G::prepare(config, 2) } -> std::same_as<Problem>;
      }, "add: static agon::Problem prepare(Config&, int seats)");
  static_assert(
      requires(State state, const Config config) { G::reset(state, config, Seed{}); },
      "add: static void reset(State&, const Config&, agon::Seed)");
  static_assert(
      requires(const State state, const Config config) {
        { G::acting(state, config) } -> std::same_as<Seats>;
      }, "add: static agon::Seats acting(const State&, const Config&)");
  static_assert(
      requires(const State state, const Config config, View view) {
        { G::view(state, config, 0, view) } -> std::same_as<const View&>;
      }, "add: static const View& view(const State&, const Config&, int seat, View& scratch)");
  static_assert(
      requires(State state, const Config config, std::span<const Action> actions, NoProbe none,
               PhaseProbe probe) {
        G::step(state, config, actions, none);
        G::step(state, config, actions, probe);
      },
      "add: static void step(State&, const Config&, std::span<const Action>, auto& probe)");
  static_assert(
      requires(State state, const Config config) { G::forfeit(state, config, 0); },
      "add: static void forfeit(State&, const Config&, int seat)");
  static_assert(
      requires(const State state, const Config config) {
        { G::over(state, config) } -> std::same_as<bool>;
      }, "add: static bool over(const State&, const Config&)");
  static_assert(
      requires(const State state, const Config config) {
        { G::outcome(state, config, 0) } -> std::same_as<Outcome>;
      }, "add: static agon::Outcome outcome(const State&, const Config&, int seat)");
  // A function with a slip in its signature would otherwise be passed over in silence.
  static_assert(
      HasLegal<G> || !requires { &G::legal; },
      "write: static void legal(const State&, const Config&, int seat, agon::LegalActions&)");
  static_assert(
      HasCauses<G> || !requires { &G::cause; },
      "write: static Cause cause(const State&, const Config&, int seat), where Cause is an enum "
      "with a function names_of(Cause) beside it");
  static_assert(!HasLegal<G> || sizeof(Action) <= 2,
                "a game with `legal` has at most 65,536 actions: make Action 1 or 2 bytes");
}

}  // namespace agon
