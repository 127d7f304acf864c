#pragma once

#include "bots/context.h"
#include "bots/process/program.h"
#include "bots/process/running_bot.h"

namespace agon {

// A program that reads and writes plain lines, in a language that only a referee knows. It is held
// to the same limits and sandbox as any other, and is started anew for each match.
class LineBot {
 public:
  LineBot(Entrant entrant, BotContext& context);
  LineBot(const LineBot&) = delete;

  // Builds it if it is a submission, and throws an Error if there is no program to run. There is no
  // way to ask whether it is ready, so it is not started.
  void try_out();

  // `on_log` sees all that it logs, even what the log's cap cuts out.
  void start(std::function<void(std::string_view)> on_log);

  // Sends the input and returns its next `count` lines, which are valid until the next call. Throws
  // a Fault, after which the program is gone.
  std::string_view ask(int tick, std::string_view input, int count);

  // Sends the last of its input, ends the program and returns its log.
  BotNotes finish(std::string_view input);
  void stop() { running_.reset(); }

 private:
  Program program_;
  BotContext& context_;
  Log log_;
  std::optional<RunningBot> running_;
  bool has_replied_ = false;
};

}  // namespace agon
