#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <thread>

#include "bots/entrant.h"
#include "games/battlesnake/serve/served_game.h"
#include "os/fork.h"
#include "os/shared_memory.h"
#include "os/waiting.h"

namespace agon::battlesnake::serve {

enum class Route : std::uint8_t { start, move, end };

// How long a thread may wait before it looks whether the server is to stop.
inline constexpr auto stop_time = std::chrono::milliseconds(200);

struct ServedBot {
  const Game& game;
  Entrant entrant;
  BotLimits limits;
};

// Prints a line for whoever runs the server. The text may be anyone's.
void report(std::string_view text);

// A copy of the served bot in a process of its own, so that the server can answer whatever becomes
// of it. It takes one question at a time, and plays one game after another.
class BotWorker {
 public:
  // `move_ms` replaces that of the limits. Throws an Error if there is no room for a process.
  BotWorker(const ServedBot& bot, int move_ms);
  BotWorker(const BotWorker&) = delete;
  ~BotWorker();

  // It must be idle, and then is not until its answer has been waited for.
  void ask(Route route, const ServedGame& game);
  // Returns whether it is idle. Ctrl-C ends the wait.
  bool wait(Clock::time_point deadline);

  [[nodiscard]] bool idle() const { return !busy_; }
  // It has died, or has used all its time for the question. It is then of no more use.
  [[nodiscard]] bool lost() const { return lost_; }
  // The answer to the last question, if that was a move.
  [[nodiscard]] std::optional<Move> move() const;
  // Whether the bot broke a rule over the last question. It starts anew with the next.
  [[nodiscard]] bool failed() const;
  [[nodiscard]] int move_ms() const { return limits_.move_ms; }

 private:
  struct Mailbox : SharedWithForks<Mailbox> {
    Semaphore posted;
    Route route{};
    Question question;
  };

  [[noreturn]] void answer_questions(const ServedBot& bot, int answers) const;
  void give_up(std::string_view cause);

  std::string name_;
  BotLimits limits_;
  std::unique_ptr<Mailbox> mailbox_ = std::make_unique<Mailbox>();
  // Linux kills a Fork when the thread that made it ends, as a connection's soon does.
  Semaphore dismissed_;
  std::jthread parent_;
  std::unique_ptr<Fork> process_;
  std::int64_t match_ = -1;
  Clock::time_point overdue_at_;
  char answer_ = 0;
  bool busy_ = false;
  bool lost_ = false;
};

}  // namespace agon::battlesnake::serve
