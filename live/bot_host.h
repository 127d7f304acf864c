#pragma once

#include "bots/kinds.h"
#include "live/mailbox.h"
#include "os/fork.h"
#include "replay/viewer/pace.h"

namespace agon::live {

using viewer::Clock;

// What a plugin registered.
struct PluginOffer {
  std::vector<std::pair<std::string, std::string>> commands;  // label and help string
  std::vector<std::string> bots;
};

struct CommandAnswer {
  std::string reply;
  std::vector<std::string> lines;  // more commands to run
};

// A bot of any kind in a process of its own, where it can neither hold up the game nor reach the
// terminal. It takes one request at a time.
class BotHost {
 public:
  // Waits until the bot is loaded, and throws an Error if it cannot be. Before a game, a bot is
  // tried out too, and has longer. A host that does not play only runs a plugin's commands.
  // With `join_once_loaded` there is no wait: the host is busy, and a failure is its fault().
  enum class Purpose { play_from_the_start, join, join_once_loaded, commands };
  BotHost(const Simulation& simulation, Entrant entrant, const BotLimits& limits, Purpose purpose);

  [[nodiscard]] const Entrant& entrant() const { return entrant_; }
  [[nodiscard]] const BotKind& kind() const { return kind_; }
  [[nodiscard]] const PluginOffer& offer() const { return offer_; }
  [[nodiscard]] const std::optional<Fault>& fault() const { return fault_; }
  // A bot that reads the keyboard should be asked as late as can be.
  [[nodiscard]] bool reads_keys() const { return reads_keys_; }

  // Takes in any answer, output or failure. Returns true while a request is still open.
  bool busy();

  // These need a host that is not busy, and do not wait. `question` comes back with the move.
  void start(const Simulation& simulation, int seat, Seed seed, std::uint64_t match_id,
             std::span<const std::string> names);
  void ask(const Simulation& simulation, int tick, const KeyQueue& keys, int question);
  void end(const Simulation& simulation, Placing placing);

  [[nodiscard]] bool was_asked(int question) const { return asked_ == question; }
  [[nodiscard]] std::optional<ActionBits> answer_to(int question) const;

  // Waits for up to a move's time. Throws BadSyntax or an Error, as a handler does.
  CommandAnswer run_command(std::string_view label, std::string_view arguments);

  // What the bot has printed, and its log once `end` is answered.
  [[nodiscard]] const BotNotes& notes() const { return notes_; }

 private:
  struct Unmap {
    std::size_t size;
    void operator()(Mailbox* mailbox) const;
  };

  static std::unique_ptr<Mailbox, Unmap> make_mailbox(const Simulation& simulation);
  void post(Request request, int limit_ms);
  void post_state(const Simulation& simulation);
  void await();
  void take_answer();
  void take_output();
  void give_up(FaultKind kind, std::string detail);

  Entrant entrant_;
  const BotKind& kind_;
  BotLimits limits_;
  std::unique_ptr<Mailbox, Unmap> mailbox_;
  Fork process_;
  PluginOffer offer_;
  std::optional<Request> open_;
  Clock::time_point posted_at_;
  int limit_ms_ = 0;
  int asked_ = -1;
  std::optional<ActionBits> action_;
  bool reads_keys_ = false;
  bool running_ = true;
  std::optional<Fault> fault_;
  BotNotes notes_;
};

// Polls until `done`, or the deadline. Returns whether it was done. Ctrl-C ends the wait.
bool wait_for(const std::function<bool()>& done, Clock::time_point deadline);

}  // namespace agon::live
