#include "tests/support/faulty_game.h"

#include "runtime/text.h"

namespace agon {
namespace {

Games real_games;

class FaultySimulation final : public Simulation {
 public:
  FaultySimulation(const Game& game, Value config, int seats)
      : Simulation(game, seats), real_(find_game(real_games, game.name).simulate(config, seats)) {}

  void reset(Seed seed) override {
    real_->reset(seed);
    extras_ = {};
    misbehave();
  }
  void restore(Value snapshot) override {
    real_->restore(snapshot);
    extras_.unlisted = 0;
  }

  int step(Tape actions) override {
    const std::size_t tick_bytes = seats() * game().action_type->size;
    int ticks = 0;
    for (; !actions.empty() && (ticks == 0 || !over()); actions.remove_prefix(tick_bytes)) {
      ticks += real_->step(actions.substr(0, tick_bytes));
      misbehave();
    }
    return ticks;
  }

  Tape play(std::span<Bot* const> bots, std::vector<Forfeit>& /*forfeits*/) override {
    const std::size_t size = game().action_type->size;
    tape_.clear();
    for (int tick = 0; !over(); ++tick) {
      std::string row(seats() * size, '\0');
      for (const int seat : acting()) {
        const ActionBits action = bots[seat]->play(view(seat).data(), tick);
        std::memcpy(&row[seat * size], &action, size);
      }
      step(row);
      tape_ += row;
    }
    return tape_;
  }

  [[nodiscard]] std::span<const std::byte> state() const override {
    bytes_.assign(real_->state().begin(), real_->state().end());
    bytes_.push_back(static_cast<std::byte>(extras_.unlisted));
    return bytes_;
  }
  void set_state(std::span<const std::byte> bytes) override {
    real_->set_state(bytes.first(bytes.size() - 1));
    extras_.unlisted = static_cast<int>(bytes.back());
  }

  [[nodiscard]] Value config() const override { return real_->config(); }
  [[nodiscard]] bool over() const override { return real_->over(); }
  [[nodiscard]] Seats acting() const override { return real_->acting(); }
  [[nodiscard]] Outcome outcome(int seat) const override { return real_->outcome(seat); }
  [[nodiscard]] std::uint64_t hash() const override { return real_->hash(); }
  [[nodiscard]] Value snapshot() const override { return real_->snapshot(); }
  [[nodiscard]] Value plain_view(int seat) const override { return real_->plain_view(seat); }
  [[nodiscard]] Value view(int seat) const override { return real_->view(seat); }

  // A check of built-in bots needs none of these.
  [[nodiscard]] std::unique_ptr<Simulation> clone() const override { std::abort(); }
  void apply(Value /*event*/) override { std::abort(); }
  void forfeit(int /*seat*/) override { std::abort(); }
  void step_without_chance(Tape /*actions*/) override { std::abort(); }
  Tape play(std::span<Bot* const> /*bots*/, std::vector<Forfeit>& /*forfeits*/,
            PhaseProbe& /*probe*/) override {
    std::abort();
  }

 private:
  void misbehave() {
    if (!planted.in_rules) return;
    const Value tick = snapshot()[game().name == "battlesnake" ? "turn" : "tick"];
    planted.in_rules(*real_, static_cast<int>(tick.integer()), extras_);
  }

  std::unique_ptr<Simulation> real_;
  Extras extras_;
  std::string tape_;
  mutable std::vector<std::byte> bytes_;
};

class Suspect final : public Bot {
 public:
  void start(const Seating& seating) override {
    if (!real_) real_ = seating.simulation.game().make_bot("random");
    real_->start(seating);
  }
  ActionBits play(const void* view, int tick) override {
    const ActionBits action = real_->play(view, tick);
    return planted.in_bot ? planted.in_bot(action, tick) : action;
  }

 private:
  std::unique_ptr<Bot> real_;
};

}  // namespace

std::vector<Game> with_faults(Games games) {
  real_games = games;
  std::vector<Game> all(games.begin(), games.end());
  for (Game& game : all) {
    game.make_simulation = [](const Game& self, Value config,
                              int seats) -> std::unique_ptr<Simulation> {
      return std::make_unique<FaultySimulation>(self, config, seats);
    };
    BuiltinBot suspect = choose_named("bot", "random", game.bots);
    suspect.name = "suspect";
    suspect.make = [](Value) -> std::unique_ptr<Bot> { return std::make_unique<Suspect>(); };
    game.bots.push_back(suspect);
  }
  return all;
}

void nudge(Simulation& simulation, std::string_view path, int amount) {
  Object state(simulation.snapshot());
  Value part = state.value();
  for (const std::string_view step : split(path, '.'))
    part = part.type().item != nullptr ? part[std::stoi(std::string(step))] : part[step];
  const std::int64_t number = part.integer() + amount;
  std::memcpy(state.data() + (part.data() - state.data()), &number, part.type().size);
  simulation.restore(state.value());
}

}  // namespace agon
