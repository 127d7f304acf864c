#pragma once

#include "bots/host.h"
#include "live/mailbox.h"

namespace agon::live {

// What a bot's code adds to the console of a live game.
struct CommandOffer {
  std::vector<std::string> labels_and_helps;  // by turns
  std::vector<std::string> bots;
};

struct CommandAnswer {
  std::string reply;
  std::vector<std::string> lines;  // more commands to run
};

// A bot of any kind in a BotHost of its own, where it can neither hold up the game nor reach the
// terminal. It takes one request at a time, through a Mailbox.
//
// It has no time limits of its own. A bot is held to its TimeBudget just as in a tournament: a
// program or a server by the Bot that waits for it, and a plugin by the host, which is why `poll`
// must be called about every BotHost::look_interval while the bot is busy.
class LiveBot {
 public:
  // Waits until the bot is loaded, and throws an Error if it cannot be. Before a game, a bot is
  // tried out too. One that is loaded for its `commands` never plays. With `join_once_loaded` there
  // is no wait: the bot is busy, and a failure is its fault().
  enum class Purpose { play_from_the_start, join, join_once_loaded, commands };
  LiveBot(const Simulation& simulation, Entrant entrant, const BotLimits& limits, Purpose purpose);

  [[nodiscard]] const Entrant& entrant() const { return entrant_; }
  [[nodiscard]] const CommandOffer& offer() const { return offer_; }
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  // A bot that reads the keyboard should be asked as late as can be.
  [[nodiscard]] bool reads_keys() const { return reads_keys_; }

  // Takes in any answer, output or failure.
  void poll();
  // Whether a request was still open at the last `poll`.
  [[nodiscard]] bool busy() const { return open_.has_value(); }

  // These need a bot that is not busy, and do not wait.
  void start(const Simulation& simulation, int seat, Seed seed, std::uint64_t match_id,
             std::span<const std::string> names);
  void ask(const Simulation& simulation, int tick, const KeyQueue& keys, int question);
  void end(const Simulation& simulation, Placing placing);

  [[nodiscard]] bool was_asked(int question) const { return asked_ == question; }
  [[nodiscard]] bool has_answered(int question) const { return answered_ == question; }
  // Its latest answer, to whichever question, once.
  std::optional<ActionBits> take_action() { return std::exchange(action_, std::nullopt); }

  // Waits for up to a move's time. Throws BadSyntax or an Error, as a handler does.
  CommandAnswer run_command(std::string_view label, std::string_view arguments);

  // What the bot has printed, and its log once `end` is answered.
  [[nodiscard]] const BotNotes& notes() const { return notes_; }

 private:
  void post(Request request, Duration patience);
  void post_state(const Simulation& simulation);
  bool wait_until_free(Clock::time_point deadline);
  void await();
  void take_answer();
  void give_up(Fault fault);

  Entrant entrant_;
  BotContext context_;
  TimeBudget longest_{context_.limits};  // never spent: the most that any one request may take
  std::unique_ptr<Mailbox> mailbox_;
  BotHost host_;
  CommandOffer offer_;
  std::optional<Request> open_;
  Clock::time_point posted_at_;
  Duration patience_{};
  int asked_ = -1;
  int answered_ = -1;
  std::optional<ActionBits> action_;
  bool reads_keys_ = false;
  bool running_ = true;
  std::optional<Fault> fault_;
  BotNotes notes_;
};

// Polls until `done`, or the deadline. Returns whether it was done. Ctrl-C ends the wait.
bool wait_for(const std::function<bool()>& done, Clock::time_point deadline);

}  // namespace agon::live
