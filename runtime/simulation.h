#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "runtime/bot.h"
#include "runtime/value.h"
#include "sim/core/rules.h"

namespace agon {

struct Game;

struct Forfeit {
  int tick = 0;  // the state in which the seat failed to act
  int seat = 0;
  Fault fault;

  bool operator==(const Forfeit&) const = default;
};

using Fates = FixedVector<Fate, seat_limit>;  // by seat

// Actions as their bytes: tick by tick, and seat by seat within a tick.
using Tape = std::string_view;

// What the match loop reports to a probe beside the game's own phases, which count from 0.
struct LoopPhase {
  static constexpr int views = 64;
  static constexpr int recording = 65;
  static constexpr int first_bot = 66;  // plus the seat
};

// A game with its settings, its seat count and one state, for code that does not know which game.
class Simulation {
 public:
  virtual ~Simulation() = default;

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] int seats() const { return seats_; }
  // The same number for team-mates, and otherwise a different one for each seat.
  [[nodiscard]] virtual int team(int seat) const { return seat; }
  [[nodiscard]] virtual Value config() const = 0;
  // A simulation of the same settings in the same state. Needs Game::can_copy.
  [[nodiscard]] virtual std::unique_ptr<Simulation> clone() const = 0;

  virtual void reset(Seed seed) = 0;
  // Throws bad input for a snapshot that the game refuses, and then leaves the state as it was.
  // Needs Game::can_restore.
  virtual void restore(Value snapshot) = 0;
  // Throws bad input for an event that the game refuses.
  virtual void apply(Value event) = 0;
  virtual void forfeit(int seat) = 0;
  // Steps through whole ticks of valid actions, and returns how many. It stops early only when a
  // step leaves the game over. Throws bad input for an action that is not legal.
  virtual int step(Tape actions) = 0;
  virtual void step_without_chance(Tape actions) = 0;

  // The match loop, compiled for each game. It plays on from the present state with started bots,
  // adds to `forfeits` (which holds those who failed to start), and returns the actions taken.
  // They are valid until the next call.
  virtual Tape play(std::span<Bot* const> bots, std::vector<Forfeit>& forfeits) = 0;
  virtual Tape play(std::span<Bot* const> bots, std::vector<Forfeit>& forfeits,
                    PhaseProbe& probe) = 0;

  [[nodiscard]] virtual bool over() const = 0;
  [[nodiscard]] virtual Seats acting() const = 0;
  [[nodiscard]] virtual Outcome outcome(int seat) const = 0;
  [[nodiscard]] virtual std::uint64_t hash() const = 0;
  // Overwrites `fates`. Of what happened before a snapshot was restored, they may know nothing.
  virtual void tell_fates(Fates& fates) const { fates.assign(seats_, {}); }

  // These three are valid until the next call of any of them, or the next change of state.
  [[nodiscard]] virtual Value snapshot() const = 0;
  [[nodiscard]] virtual Value plain_view(int seat) const = 0;  // as bots get it in JSON
  [[nodiscard]] virtual Value view(int seat) const = 0;        // as built-in bots get it
  // Null in a game without illegal actions, and empty for a seat that is not acting. The set stays
  // in one place, where the match loop also keeps that of the seat that it is asking.
  [[nodiscard]] virtual const LegalActions* legal(int /*seat*/) const { return nullptr; }

  // The game's State itself. With Game::has_plain_state, copying these bytes saves or restores it.
  [[nodiscard]] virtual std::span<const std::byte> state() const = 0;
  virtual void set_state(std::span<const std::byte> bytes) = 0;

 protected:
  Simulation(const Game& game, int seats) : game_(&game), seats_(seats) {}

 private:
  const Game* game_;
  int seats_;
};

}  // namespace agon
