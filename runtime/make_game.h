#pragma once

#include "runtime/bot_list.h"
#include "runtime/error.h"
#include "runtime/game.h"
#include "runtime/general_bots.h"
#include "runtime/match_loop.h"
#include "runtime/rules_errors.h"
#include "sim/core/hash.h"

// Include this in one source for each game: it compiles the game's rules behind Simulation.
namespace agon {

inline void refuse_if(const Problem& problem) {
  if (problem) throw Error(ExitCode::bad_input, std::string(problem.text()));
}

template <Rules G>
class SimulationOf final : public Simulation {
  using Config = typename G::Config;
  using State = typename G::State;
  using Action = typename G::Action;
  using View = typename G::View;

  static auto snapshot_tag() {
    if constexpr (HasSnapshot<G>)
      return std::type_identity<typename G::Snapshot>{};
    else
      return std::type_identity<State>{};
  }
  static auto plain_view_tag() {
    if constexpr (HasPlainView<G>)
      return std::type_identity<typename G::PlainView>{};
    else
      return std::type_identity<View>{};
  }

 public:
  static constexpr bool can_restore =
      HasSnapshot<G> ? HasRestore<G> : std::is_copy_assignable_v<State>;
  using Snapshot = typename decltype(snapshot_tag())::type;
  using PlainView = typename decltype(plain_view_tag())::type;

  SimulationOf(const Game& game, const Config& config, int seats)
      : Simulation(game, seats), config_(config) {
    refuse_if(G::prepare(config_, seats));
  }

  SimulationOf(const SimulationOf& other)
    requires std::is_copy_constructible_v<State>
      : Simulation(other), state_(other.state_), config_(other.config_) {}

  [[nodiscard]] int team(int seat) const override {
    if constexpr (HasTeams<G>) return G::team(config_, seat);
    return seat;
  }
  [[nodiscard]] Value config() const override { return Value::of(config_); }
  [[nodiscard]] std::unique_ptr<Simulation> clone() const override {
    game().require(&Game::can_copy, "copying a match");
    if constexpr (std::is_copy_constructible_v<State>) return std::make_unique<SimulationOf>(*this);
    return nullptr;
  }

  void reset(Seed seed) override {
    G::reset(state_, config_, seed);
    skips_step_ = false;
  }

  void restore(Value snapshot) override {
    game().require(&Game::can_restore, "playing on from a position");
    [[maybe_unused]] const auto& listed = snapshot.as<Snapshot>();
    if constexpr (HasRestore<G>) {
      const auto restored = std::make_unique<State>();
      refuse_if(G::restore(*restored, config_, listed));
      state_ = std::move(*restored);
    } else if constexpr (can_restore) {
      if constexpr (VetsState<G>) refuse_if(G::vet(listed, config_));
      state_ = listed;
    }
  }

  void apply([[maybe_unused]] Value event) override {
    if constexpr (HasEvents<G>) refuse_if(G::apply(state_, config_, event.as<typename G::Event>()));
  }

  void forfeit(int seat) override {
    G::forfeit(state_, config_, seat);
    skips_step_ = ForfeitTakesTheTick<G>;
  }

  int step(Tape actions) override {
    NoProbe probe;
    int ticks = 0;
    for (; !actions.empty(); actions.remove_prefix(seats() * sizeof(Action))) {
      if (!ForfeitTakesTheTick<G> || !std::exchange(skips_step_, false)) {
        require_legal(first_tick_of(actions));
        G::step(state_, config_, first_tick_of(actions), probe);
      }
      ++ticks;
      if (over()) break;
    }
    return ticks;
  }

  void step_without_chance([[maybe_unused]] Tape actions) override {
    if constexpr (HasForwardModel<G>) {
      require_legal(first_tick_of(actions));
      G::step_without_chance(state_, config_, first_tick_of(actions));
    }
  }

  Tape play(std::span<Bot* const> bots, std::vector<Forfeit>& forfeits) override {
    NoProbe probe;
    return play_with(bots, forfeits, probe);
  }
  Tape play(std::span<Bot* const> bots, std::vector<Forfeit>& forfeits,
            PhaseProbe& probe) override {
    return play_with(bots, forfeits, probe);
  }

  [[nodiscard]] bool over() const override { return G::over(state_, config_); }
  [[nodiscard]] Seats acting() const override { return G::acting(state_, config_); }
  [[nodiscard]] Outcome outcome(int seat) const override {
    return G::outcome(state_, config_, seat);
  }
  [[nodiscard]] std::uint64_t hash() const override { return hash_of(listed_state()); }
  void tell_fates(Fates& fates) const override {
    fates.assign(seats(), {});
    for (int seat = 0; seat < seats(); ++seat) {
      Fate& fate = fates[seat];
      if constexpr (HasCauses<G>)
        fate.cause = static_cast<std::uint8_t>(G::cause(state_, config_, seat));
      if constexpr (HasTrapped<G>)
        fate.trapped = fate.cause != 0 && G::trapped(state_, config_, seat);
    }
  }
  [[nodiscard]] Value snapshot() const override { return Value::of(listed_state()); }

  [[nodiscard]] Value view(int seat) const override {
    return Value::of(G::view(state_, config_, seat, view_));
  }
  [[nodiscard]] Value plain_view(int seat) const override {
    if constexpr (HasPlainView<G>) {
      if (!plain_view_) plain_view_.emplace();
      G::describe(G::view(state_, config_, seat, view_), config_, *plain_view_);
      return Value::of(*plain_view_);
    } else {
      return view(seat);
    }
  }

  [[nodiscard]] const LegalActions* legal([[maybe_unused]] int seat) const override {
    if constexpr (HasLegal<G>) {
      legal_.clear();
      if (!over() && acting().contains(seat)) G::legal(state_, config_, seat, legal_);
      return &legal_;
    }
    return nullptr;
  }

  void redraw_hidden(int seat, Stream& luck) { G::redraw_hidden(state_, config_, seat, luck); }

  [[nodiscard]] std::span<const std::byte> state() const override {
    return std::as_bytes(std::span(&state_, 1));
  }
  void set_state(std::span<const std::byte> bytes) override {
    game().require(&Game::has_plain_state, "setting a state from bytes");
    assert(bytes.size() == sizeof state_);
    std::memcpy(static_cast<void*>(&state_), bytes.data(), sizeof state_);
  }

 private:
  void require_legal([[maybe_unused]] std::span<const Action> actions) const {
    if constexpr (HasLegal<G>) {
      for (const int seat : acting()) {
        ActionBits bits = 0;
        std::memcpy(&bits, &actions[seat], sizeof(Action));
        if (!legal(seat)->contains(bits))
          throw bad_input("seat {} has an action that is not legal.", seat);
      }
    }
  }

  [[nodiscard]] std::span<const Action> first_tick_of(Tape actions) const {
    return {reinterpret_cast<const Action*>(actions.data()), static_cast<std::size_t>(seats())};
  }

  [[nodiscard]] const Snapshot& listed_state() const {
    if constexpr (HasSnapshot<G>) {
      if (!snapshot_) snapshot_.emplace();
      G::snapshot(state_, config_, *snapshot_);
      return *snapshot_;
    } else {
      return state_;
    }
  }

  Tape play_with(std::span<Bot* const> bots, std::vector<Forfeit>& forfeits, auto& probe) {
    if (!tape_) {
      // Left uninitialised, so only the pages that a match reaches take up memory.
      const std::size_t actions = tick_limit<G>(config_) * bots.size() + G::facts.max_seats;
      tape_ = std::make_unique_for_overwrite<char[]>(actions * sizeof(Action));
    }
    const int ticks = play_to_the_end<G>(state_, config_, view_, legal_, bots, forfeits,
                                         reinterpret_cast<Action*>(tape_.get()), probe);
    if (!over()) {
      throw bad_input(
          "the game {} is not over after its max_ticks of {}. Make its `over` true by then.",
          G::facts.name, config_.max_ticks);
    }
    return {tape_.get(), ticks * bots.size() * sizeof(Action)};
  }

  State state_{};
  Config config_;
  std::unique_ptr<char[]> tape_;
  bool skips_step_ = false;  // see ForfeitTakesTheTick
  mutable View view_{};
  mutable LegalScratch<G> legal_;
  // These can be large, so their memory is left untouched until they are needed.
  mutable std::optional<PlainView> plain_view_;
  mutable std::optional<Snapshot> snapshot_;
};

// Joins the rules G, which are described in sim/core/rules.h, to their text for `agon rules` and to
// a function that adds any built-in bots:
//
//   Game game = make_game<Coins>("Whoever steps on the coin scores.\n", add_bots);
template <class G>
Game make_game(std::string_view rules_text, void (*add_bots)(BotList<G>&) = nullptr) {
  explain_rules<G>();
  Game game{G::facts, rules_text};
  BotList<G> bots(game.bots);
  if (add_bots != nullptr) add_bots(bots);
  game.phases = type_of<typename G::Phase>().choices;
  if constexpr (HasCauses<G>) {
    using Cause = decltype(G::cause(std::declval<const typename G::State&>(),
                                    std::declval<const typename G::Config&>(), 0));
    constexpr auto names = names_of(Cause{});
    static_assert(names.size() <= 1 + Fate::cause_limit, "a game has at most 26 causes");
    game.causes.assign(names.begin(), names.end());
  }
  game.config_type = &type_of<typename G::Config>();
  game.snapshot_type = &type_of<typename SimulationOf<G>::Snapshot>();
  game.action_type = &type_of<typename G::Action>();
  game.view_type = &type_of<typename G::View>();
  if constexpr (HasEvents<G>) game.event_type = &type_of<typename G::Event>();
  game.has_forward_model = HasForwardModel<G>;
  game.has_illegal_actions = HasLegal<G>;
  game.has_plain_state = std::is_trivially_copyable_v<typename G::State>;
  game.can_copy = std::is_copy_constructible_v<typename G::State>;
  game.can_restore = SimulationOf<G>::can_restore;
  if constexpr (HasHidden<G>) {
    game.redraw_hidden = [](Simulation& simulation, int seat, Stream& luck) {
      static_cast<SimulationOf<G>&>(simulation).redraw_hidden(seat, luck);
    };
  }
  game.make_simulation = [](const Game& self, Value config,
                            int seats) -> std::unique_ptr<Simulation> {
    return std::make_unique<SimulationOf<G>>(self, config.as<typename G::Config>(), seats);
  };
  add_general_bots(game);
  return game;
}

}  // namespace agon
