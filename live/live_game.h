#pragma once

#include "live/bot_host.h"
#include "live/hooks.h"
#include "replay/recording.h"

namespace agon::live {

// A game with people and bots in its seats, and its recording. It has no clock and no screen.
class LiveGame {
 public:
  LiveGame(const Game& game, const Hooks& hooks, Object config, int seats, Seed seed,
           const BotLimits& limits);

  struct Player {
    std::unique_ptr<Person> person;
    std::unique_ptr<BotHost> bot;
    bool started = false;
    KeyQueue unread_keys;  // by the bot
    ActionBits last_action = 0;
    std::optional<ActionBits> forced_action;
    int late_moves = 0;
  };

  // Hears of each bot that is loaded. Throwing refuses the bot.
  std::function<void(const BotHost&)> on_load;

  [[nodiscard]] const Hooks& hooks() const { return hooks_; }
  [[nodiscard]] const BotLimits& limits() const { return limits_; }
  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Recording& recording() const { return *recording_; }
  [[nodiscard]] int tick() const { return recording_->tick(); }
  [[nodiscard]] std::span<const Player> players() const { return players_; }
  // Empty for a free seat.
  [[nodiscard]] std::span<const std::string> names() const { return names_; }

  // A name that is taken gets a number. These throw an Error for a bot that cannot be loaded.
  void seat(int number, std::string_view name, std::unique_ptr<Person> person);
  void seat(int number, const Entrant& entrant);
  // In a game that players can join. They say who took which seat.
  std::string admit(std::unique_ptr<Person> person);
  std::string admit(const Entrant& entrant);
  // Once an event has freed the seat.
  void dismiss(int seat);

  // Each throws bad input if the game refuses the change, and then changes nothing.
  void apply(Value event);
  void force(int seat, ActionBits action);
  void change_setting(std::string_view assignment);

  // Returns false if the queue is full.
  bool press(Key pressed);

  // Starts and asks the bots that are free. Those that read keys wait for `last_call`. Returns true
  // if every bot that has to act is ready with its move. It never waits.
  bool ask_bots(bool last_call);
  [[nodiscard]] bool has_bot_that_reads_keys() const;
  // A bot that has not answered gets the game's late action. Returns what befell bots, as text.
  std::string step();

  // Tells the bots the result and collects their logs. Nothing can be played after it.
  Replay finish();

 private:
  std::unique_ptr<BotHost> load(const Entrant& entrant);
  void take_seat(int number, std::string_view name, Player player);
  std::string take_open_seat(std::string_view name, Player player);
  ActionBits action_of(int seat);

  Hooks hooks_;
  Object config_;
  Seed seed_;
  BotLimits limits_;
  std::uint64_t match_id_;
  std::unique_ptr<Simulation> simulation_;
  std::optional<Recording> recording_;
  std::vector<Object> opening_events_;  // to apply again if a setting changes
  std::vector<Player> players_;
  std::vector<std::string> names_;
  std::vector<std::string> last_names_;  // also of those who have left
  std::vector<Entrant> loaded_;  // every bot so far, whose arguments the replay must not hold
  KeyQueue keys_;
  int question_ = 0;  // rises whenever the state changes
};

// Whether the key has a use of its own, and so never reaches the players.
bool is_reserved(const Hooks& hooks, Key pressed);

}  // namespace agon::live
