#pragma once

#include <limits>

#include "runtime/env/env.h"
#include "runtime/match_loop.h"
#include "runtime/opponents.h"

namespace agon {

// The loop of an Env, compiled for one game. All envs share one Config, and those without bots keep
// their states side by side. Hints is described at add_observations.
template <Rules G, class Hints>
class EnvOf : public Env {
  using Config = typename G::Config;
  using State = typename G::State;
  using Action = typename G::Action;

 public:
  EnvOf(const Simulation& rules, const EnvOptions& options, int lanes = 1)
      : Env(rules, options, lanes),
        config_(rules_->config().template as<Config>()),
        unlimited_(config_),
        states_(options_.bots.empty() ? options_.envs : 0),
        scratch_(options_.threads) {
    unlimited_.max_ticks = std::numeric_limits<int>::max();
    for (std::size_t env = 0; env < states_.size(); ++env) slots_[env].state = &states_[env];
  }

 protected:
  struct alignas(64) Scratch {
    typename G::View view{};
    LegalScratch<G> legal;
  };

  static State& state_of(const Slot& slot) { return *static_cast<State*>(slot.state); }

  void begin(int env, std::optional<Seed> seed) override {
    State& state = state_of(slots_[env]);
    if (seed) G::reset(state, config_, *seed);
    if (options_.reward == Reward::score) {
      for (int seat = 0; seat < seats_; ++seat)
        scores_[place_of(env, seat)] = G::outcome(state, config_, seat).score;
    }
    if (!options_.bots.empty()) start_bots(env);
    Slot& slot = slots_[env];
    slot.over = G::over(state, config_);
    if (!slot.over && has_only_bots_to_ask(slot)) play(env);
    if (slot.over) pay(env);
  }

  void advance(int first, int last, int thread) override {
    for (int env = first; env < last; ++env) {
      if (slots_[env].over) [[unlikely]] {
        if (options_.autoreset != Autoreset::disabled) restart(env);
        continue;
      }
      play(env);
      pay(env);
      if (slots_[env].over) [[unlikely]]
        restart_if_due(env, thread);
    }
  }

  [[nodiscard]] bool has_only_bots_to_ask(const Slot& slot) const {
    return slot.agents != Seats::first(seats_) &&
           (G::acting(state_of(slot), config_) & slot.agents).empty();
  }

  // Plays a tick, and any that follow in which only bots act.
  void play(int env) {
    Slot& slot = slots_[env];
    State& state = state_of(slot);
    do {
      char* row = take_actions(env);
      if (slot.agents != Seats::first(seats_)) ask_bots(env, row);
      NoProbe probe;
      G::step(state, config_, std::span(reinterpret_cast<const Action*>(row), seats_), probe);
      slot.over = (++slot.ticks >= config_.max_ticks) || G::over(state, config_);
    } while (!slot.over && has_only_bots_to_ask(slot));
  }

  void pay(int env) {
    const Slot& slot = slots_[env];
    if (options_.reward == Reward::score) pay_scores(env);
    if (slot.over || placed(state_of(slot)) != slot.out) [[unlikely]]
      see_out(env);
  }

  [[nodiscard]] Seats placed([[maybe_unused]] const State& state) const {
    if constexpr (requires { Hints::placed(state, config_); }) return Hints::placed(state, config_);
    return {};
  }

  [[nodiscard]] bool ended_by_play(const State& state) const {
    if constexpr (requires { Hints::ended_by_play(state, config_); })
      return Hints::ended_by_play(state, config_);
    return G::over(state, unlimited_);
  }

  void pay_scores(int env) {
    for (int seat = 0; seat < seats_; ++seat) {
      const std::size_t place = place_of(env, seat);
      const std::int64_t score = G::outcome(state_of(slots_[env]), config_, seat).score;
      arrays_.reward[place] += static_cast<float>(score - std::exchange(scores_[place], score));
    }
  }

  // Settles the seats whose match has just come to an end.
  [[gnu::noinline]] void see_out(int env) {
    Slot& slot = slots_[env];
    const State& state = state_of(slot);
    const Seats out = slot.over ? Seats::first(seats_) : placed(state);
    const auto merit = [&](int seat) { return G::outcome(state, config_, seat).merit; };
    for (const int seat : out.without(std::exchange(slot.out, out))) {
      arrays_.out[place_of(env, seat)] = true;
      if (options_.reward != Reward::rank) continue;
      arrays_.reward[place_of(env, seat)] += lead_over_opponents(
          *rules_, seat, [&, own = merit(seat)](int other) { return own <=> merit(other); });
    }
    if (!slot.over) return;
    const Seats cut_short = ended_by_play(state) ? Seats{} : slot.agents.without(placed(state));
    for (const int seat : cut_short) arrays_.cut_short[place_of(env, seat)] = true;
    (cut_short.empty() ? arrays_.terminated : arrays_.truncated)[env] = true;
  }

  void update_seats(int env) {
    const Slot& slot = slots_[env];
    const State& state = state_of(slot);
    const Seats acting = slot.over ? Seats{} : G::acting(state, config_) & slot.agents;
    // An agent that was cut short learns from the value of where it stood.
    const Seats observed = slot.over ? slot.agents.without(placed(state)) : acting;
    if (acting != slot.acting || observed != slot.observed) [[unlikely]]
      change_seats(env, acting, observed);
  }

  void show(int first, int last, int thread) override {
    Scratch& scratch = scratch_[thread];
    const std::size_t mask_size = observer_.actions().mask_size();
    for (int env = first; env < last; ++env) {
      const Slot& slot = slots_[env];
      const State& state = state_of(slot);
      update_seats(env);
      for (const int seat : slot.observed) {
        const std::size_t place = place_of(env, seat);
        const auto& view = G::view(state, config_, seat, scratch.view);
        observer_.observe(&view, seat, arrays_.observation.data() + place * observer_.bytes());
        if (slot.over) continue;
        [[maybe_unused]] bool* mask = &arrays_.mask[place * mask_size];
        if constexpr (requires { Hints::mask(view, config_, seat, mask); }) {
          Hints::mask(view, config_, seat, mask);
        } else if constexpr (HasLegal<G>) {
          list_legal<G>(state, config_, seat, scratch.legal);
          observer_.actions().flag_legal(&scratch.legal, mask);
        }
      }
    }
  }

  [[nodiscard]] bool is_legal([[maybe_unused]] int env, [[maybe_unused]] int seat,
                              [[maybe_unused]] ActionBits action) override {
    if constexpr (HasLegal<G>) {
      list_legal<G>(state_of(slots_[env]), config_, seat, scratch_[0].legal);
      return scratch_[0].legal.contains(action);
    }
    return true;
  }

  [[nodiscard]] Object snapshot_of(int env) const override { return listed(state_of(slots_[env])); }

  [[nodiscard]] Object listed(const State& state) const {
    if constexpr (HasSnapshot<G>) {
      Object snapshot(type_of<typename G::Snapshot>());
      G::snapshot(state, config_, *reinterpret_cast<typename G::Snapshot*>(snapshot.data()));
      return snapshot;
    } else {
      return Object(Value::of(state));
    }
  }

  const Config& config_;
  Config unlimited_;  // tells a match that has ended from one that ran out of ticks
  std::vector<State> states_;
  std::vector<Scratch> scratch_;  // by thread
};

}  // namespace agon
