#pragma once

#include "games/trek/server/messages.h"
#include "games/trek/server/scoreboard.h"
#include "replay/recording.h"

namespace agon::galaxy {

// One game: who has which ship, their standing orders, and what they earn for the scoreboard.
class Round {
 public:
  Round(std::unique_ptr<Simulation> simulation, int number, Seed seed, Scoreboard& scoreboard);

  [[nodiscard]] int number() const { return roster_.game; }
  [[nodiscard]] int tick() const { return recording_.tick(); }
  [[nodiscard]] bool over() const { return simulation_->over(); }
  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  // Valid until the next call.
  [[nodiscard]] const trek::View& view(int ship) const;
  // By ship; empty for one that nobody has flown.
  [[nodiscard]] std::vector<std::string> names() const;
  [[nodiscard]] Replay replay() const;
  void keep_notes(std::vector<SeatNotes> notes) { notes_ = std::move(notes); }

  enum class Pilot { person, bot };
  // Returns the ship's number. The game must be neither full nor over.
  int join(std::string_view name, Pilot pilot);
  void leave(int ship);

  // Heading, speed and flags stand until they are changed. A weapon is used once, in the next tick.
  void order(int ship, trek::Action action);
  void step();

  // Gives the scoreboard all that people have earned so far.
  void credit_everyone();

 private:
  [[nodiscard]] const trek::Players& players() const { return view(0).players; }
  void apply(trek::EventKind kind, int ship);
  void credit(int ship);

  std::unique_ptr<Simulation> simulation_;
  Recording recording_;
  Scoreboard* scoreboard_;
  Roster roster_;
  Seats people_;
  std::vector<SeatNotes> notes_;
  std::array<trek::Action, trek::max_ships> orders_{};
  std::array<Score, trek::max_ships> credited_;
};

}  // namespace agon::galaxy
