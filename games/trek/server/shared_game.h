#pragma once

#include "games/trek/server/messages.h"
#include "games/trek/server/scoreboard.h"
#include "live/live_game.h"

namespace agon::shared_trek {

// One game of shared trek. The LiveGame within runs the bots and keeps the replay, as it does for
// `play`. This adds what is particular to sharing: ships are joined and left at any tick, people's
// orders come from clients, and what people earn goes to the scoreboard.
class SharedGame {
 public:
  // `like` gives the game, its settings and its seats.
  SharedGame(const Simulation& like, const BotLimits& limits, int number, Seed seed,
             Scoreboard& scoreboard);

  [[nodiscard]] int number() const { return roster_.game; }
  [[nodiscard]] int tick() const { return live_.tick(); }
  [[nodiscard]] bool over() const { return simulation().over(); }
  [[nodiscard]] const Simulation& simulation() const { return live_.simulation(); }
  [[nodiscard]] const Roster& roster() const { return roster_; }
  // Valid until the next call.
  [[nodiscard]] const trek::View& view(int ship) const;
  [[nodiscard]] Replay replay() const;

  // For a person. Returns the ship's number. The game must be neither full nor over.
  int join(std::string_view name);
  // The game does not wait while the bot loads.
  void join_bot(const Entrant& bot);
  void leave(int ship);

  // Heading, speed and flags stand until they are changed. A weapon is used once, in the next tick.
  void order(int ship, trek::Action action);
  // Plays a tick, and asks the bots for the next. A bot that has broken a limit leaves its ship.
  void step();

  // Gives the scoreboard all that people have earned so far.
  void credit_everyone();
  // As in LiveGame.
  void hear_bots() { live_.hear_bots(); }
  [[nodiscard]] Clock::time_point next_hearing() const { return live_.next_hearing(); }
  bool release_bots() { return live_.release_bots(); }

 private:
  // A ship's figures in the game when its pilot was last credited, so that only gains are added.
  struct Credited {
    bool game_counted = false;
    std::int64_t score = 0;
    std::int64_t kills = 0;
    std::int64_t deaths = 0;
    std::int64_t earned = 0;  // since the pilot joined
  };

  [[nodiscard]] const trek::Players& players() const { return view(0).players; }
  void apply(trek::EventKind kind, int ship);
  int take_ship(std::string_view name, bool bot);
  void credit(int ship);

  live::LiveGame live_;
  Scoreboard* scoreboard_;
  Roster roster_;
  Seats people_;
  std::array<trek::Action, trek::max_ships> orders_{};
  std::array<Credited, trek::max_ships> credited_;
};

}  // namespace agon::shared_trek
