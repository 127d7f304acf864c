#pragma once

#include <memory>

#include "runtime/json.h"
#include "runtime/match.h"

namespace agon {

// A view as a program gets it, and all else that the program knows.
struct SentView {
  Value view;
  Value config;
  int seat = 0;
  int turn = 0;  // the game's own count if it has one, and otherwise the tick
};

// The extension of a game whose state does not follow from the fields that its view and its
// snapshot have in common. `snapshot` has those, and the rest of a new match.
struct ViewCompletion {
  void (*complete)(const SentView& sent, Object& snapshot);
};

// Puts a simulation in a state in which the seat has this view. The luck comes from the seed.
// Throws bad input if there is no such state, or if the game does not say how to find one.
void assume_view(Simulation& simulation, const Json& view, int seat, int turn, Seed seed);

// A match that is stepped by hand and copied often. A plain state is kept as its bytes, and copies
// share one Simulation to step it in, so they are not for different threads.
class SearchMatch {
 public:
  // Takes over the simulation in its present state.
  explicit SearchMatch(std::unique_ptr<Simulation> simulation);

  // Throws bad input if the game's state cannot be copied.
  [[nodiscard]] SearchMatch copy() const;

  // It is in this match's state until a copy is used.
  [[nodiscard]] const Simulation& simulation() const { return load(); }

  // Nobody, once the match is over.
  [[nodiscard]] Seats acting() const { return acting_; }

  // Takes a row of valid actions. Throws bad input if one is not legal or the match is over.
  void step(Tape actions, bool with_chance);

  // Draws all future luck anew.
  void redraw(Seed seed);

  SearchMatch(SearchMatch&&) = default;

 private:
  SearchMatch(const SearchMatch&) = default;

  [[nodiscard]] Simulation& load() const;
  void save();

  std::shared_ptr<Simulation> simulation_;
  Seats acting_;
  std::vector<std::byte> state_;  // empty unless it is plain
};

}  // namespace agon
