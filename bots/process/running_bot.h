#pragma once

#include <optional>
#include <vector>

#include "bots/context.h"
#include "bots/entrant.h"
#include "bots/process/log.h"
#include "bots/process/meter.h"
#include "bots/process/program.h"
#include "bots/process/stopwatch.h"
#include "bots/time_budget.h"
#include "os/process.h"

namespace agon {

// A bot's program from its start to its exit, held to its limits.
//
// It sends a question (`start` or `turn`), reads lines until one is the reply, and logs the rest.
// No pipe ever blocks: what the program is not ready to read waits in a backlog. Every so often it
// inspects the program, which is to sample its time and memory and end it if it is over a limit.
// After a fault the program is gone and the object is of no more use.
//
// The bots of a match think side by side, but the match loop waits for one at a time. So all the
// running bots of a thread are served by one loop, and while one is awaited the others are read and
// inspected as well.
class RunningBot {
 public:
  RunningBot(Program& program, BotContext& context, Log& log);
  RunningBot(const RunningBot&) = delete;
  ~RunningBot();

  // Each sends a line and returns at once. `await` then gives the reply.
  void begin_match(std::string_view message, const Type& action_type);
  void ask_for_action(std::string_view message);

  // Before each question for a move, so that the log knows what belongs to it.
  void begin_tick(int tick);

  // Throws a Fault, after which the program is gone.
  ActionBits await();

  // In place of those three, for a program that speaks a referee's language. Every line that it
  // writes is part of a reply, even one that comes early. The first reply has the time for getting
  // ready. The lines are valid until the next call. Throws a Fault.
  std::string_view ask_for_lines(std::string_view message, int count);

  void end_match(std::string_view message);
  // Gives the program a moment to deal with the end of a match, and so to finish its log.
  void linger();
  // Ends the input, gives the program a moment to exit, and kills what is left.
  void close();

  [[nodiscard]] int bank_ms() const { return budget_.bank_ms(); }
  [[nodiscard]] bool alive() const { return !fault_; }
  [[nodiscard]] const Process& process() const { return process_; }

 private:
  // A question is open in `starting` and `thinking`. `answered` lasts from its reply to the next.
  enum class Phase { between_matches, starting, thinking, answered };

  void serve_all();

  void ask(Phase phase, std::string_view message);
  void send(std::string_view bytes);
  void send_backlog();
  void serve(std::span<const pollfd> ready, Clock::time_point now);
  void read_output();
  void read_errors();
  void take_lines(std::string_view bytes);
  void take_line(std::string_view line);
  void hold_line(std::string_view line);
  [[nodiscard]] bool has_seen_question() const;
  void inspect();
  void charge_for_reply();
  void fail(Fault fault);

  [[nodiscard]] bool awaited() const {
    return phase_ == Phase::starting || phase_ == Phase::thinking;
  }
  [[nodiscard]] Duration allowance() const;
  [[nodiscard]] Duration sample_time() const;
  [[nodiscard]] Clock::time_point next_inspection() const;
  [[nodiscard]] Fault timeout(const Usage& usage) const;
  [[nodiscard]] Fault crash();

  Process process_;
  std::vector<RunningBot*>& running_bots_;
  const BotLimits& limits_;
  Log& log_;
  Meter meter_;
  Stopwatch stopwatch_;
  const Type* action_type_ = nullptr;
  Phase phase_ = Phase::between_matches;
  TimeBudget budget_;
  std::vector<pollfd> sources_;
  std::size_t question_bytes_ = 0;
  std::size_t traffic_bytes_ = 0;  // since the last sample
  std::string unsent_;
  std::string unfinished_line_;
  std::string stray_line_;  // the last since the question that was not a reply
  std::string early_line_;  // one that would have been the reply, had the question been read
  std::string held_lines_;  // for ask_for_lines, beginning with those that it last returned
  std::size_t returned_bytes_ = 0;
  int lines_lacking_ = 0;  // below zero if more are held than were asked for
  std::optional<ActionBits> reply_;
  std::optional<Fault> fault_;
};

}  // namespace agon
