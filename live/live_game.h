#pragma once

#include "live/hooks.h"
#include "live/live_bot.h"
#include "replay/recording.h"

namespace agon::live {

// How long the bots have, once a game has ended, to hear the result and hand in their logs.
inline constexpr std::chrono::seconds time_to_end{1};

// A game with people and bots in its seats, and its recording: the one driver under both `play` and
// a game's own server. It has no clock and no screen, so its owner decides when to `step`.
//
// Bots think in processes of their own while time passes. `ask_bots` puts the present state to each
// one that is free, and `step` plays whatever has come back. A command or a joining player can
// change the state between the two, so each state has a number, the question, and an answer is in
// time only if it is to the present one.
class LiveGame {
 public:
  LiveGame(const Game& game, const Hooks& hooks, Object config, int seats, Seed seed,
           const BotLimits& limits);

  struct Player {
    std::unique_ptr<Person> person;
    std::unique_ptr<LiveBot> bot;
    bool started = false;
    KeyQueue unread_keys;  // by the bot
    ActionBits last_action = 0;
    std::optional<ActionBits> forced_action;
  };

  // Hears of each bot that is loaded. Throwing refuses the bot.
  std::function<void(const LiveBot&)> on_load;

  [[nodiscard]] const Hooks& hooks() const { return hooks_; }
  [[nodiscard]] const BotLimits& limits() const { return limits_; }
  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] const Recording& recording() const { return *recording_; }
  [[nodiscard]] int tick() const { return recording_->tick(); }
  [[nodiscard]] std::span<const Player> players() const { return players_; }
  [[nodiscard]] Seats people() const;
  // Empty for a free seat.
  [[nodiscard]] std::span<const std::string> names() const { return names_; }

  // A name that is taken gets a number. These throw an Error for a bot that cannot be loaded.
  // With no `person`, the seat plays what `force` gives it.
  void seat(int number, std::string_view name, std::unique_ptr<Person> person);
  void seat(int number, const Entrant& entrant);
  // A failure to load comes later, as the bot's fault.
  void seat_without_waiting(int number, const Entrant& entrant);
  // In a game that players can join. They say who took which seat.
  std::string admit(std::unique_ptr<Person> person);
  std::string admit(const Entrant& entrant);
  // Once an event has freed the seat. Its bot is told that its match is over, and its log is kept.
  void dismiss(int seat);

  // Each throws bad input if the game refuses the change, and then changes nothing.
  void apply(Value event);
  void force(int seat, ActionBits action);
  void change_setting(std::string_view assignment);

  // What the game's late action follows from, until the seat next acts.
  void set_last_action(int seat, ActionBits action) { players_[seat].last_action = action; }

  // Returns false if the queue is full.
  bool press(Key pressed);

  // Takes in the answers and faults that have come, and asks nothing.
  void hear_bots();
  // When it, or `ask_bots`, is next due, for the time of a bot that is thinking to be counted.
  [[nodiscard]] Clock::time_point next_hearing() const;
  // Starts and asks the bots that are free. Those that read keys wait for `last_call`. Returns true
  // if every bot that has to act is ready with its move. It never waits.
  bool ask_bots(bool last_call);
  // In a game that waits for people, gives the keys so far to those who have to act. Returns true
  // once all of them have chosen.
  bool ask_people();
  [[nodiscard]] bool has_bot_that_reads_keys() const;
  // A bot that has not answered gets the game's late action. Returns what befell bots, as text.
  std::string step();

  // Tells the bots the result and collects their logs, without waiting. Call it until it returns
  // true, when all have gone. Nothing can be played after it.
  bool release_bots();
  // The game so far, with the logs that have been collected.
  [[nodiscard]] Replay replay() const;
  // The two together, with a wait of up to `time_to_end`.
  Replay finish();

 private:
  // A bot that has left its seat, and is still to hear of the end or to hand in its log.
  struct Leaver {
    int seat;
    std::unique_ptr<LiveBot> bot;
    bool must_be_told;
  };

  std::unique_ptr<LiveBot> load(const Entrant& entrant);
  void take_seat(int number, std::string_view name, Player player);
  std::string take_open_seat(std::string_view name, Player player);
  ActionBits action_of(int seat);
  void release_bot(int seat);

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
  std::vector<Leaver> leavers_;
  std::vector<BotNotes> notes_;  // by seat
  KeyQueue keys_;
  int question_ = 0;  // rises whenever the state changes
};

// Whether the key has a use of its own, and so never reaches the players.
bool is_reserved(const Hooks& hooks, Key pressed);

}  // namespace agon::live
