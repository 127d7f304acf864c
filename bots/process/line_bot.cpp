#include "bots/process/line_bot.h"

#include "bots/process/sandbox.h"
#include "bots/process/spec.h"

namespace agon {

LineBot::LineBot(Entrant entrant, BotContext& context)
    : entrant_(std::move(entrant)),
      context_(context),
      sandboxed_(context.limits.sandbox || is_submission(entrant_)) {}

void LineBot::try_out() {
  require_process_accounting();
  if (!is_submission(entrant_)) require_program(command_of(entrant_));
  if (sandboxed_) require_sandbox();
  launch();
}

const Launch& LineBot::launch() {
  if (!launch_) launch_ = sandboxed_ ? sandboxed_bot(entrant_) : Launch{command_of(entrant_)};
  launch_->watch = entrant_.watch;
  return *launch_;
}

void LineBot::start(std::function<void(std::string_view)> on_log) {
  stop();
  log_ = Log(std::move(on_log));
  has_replied_ = false;
  running_.emplace(launch(), context_, log_);
}

std::string_view LineBot::ask(std::string_view input, int count) {
  try {
    const std::string_view reply = running_->ask_for_lines(input, count);
    has_replied_ = true;
    return reply;
  } catch (const Fault& fault) {
    // A sandbox that cannot be set up looks just like a program that exits.
    if (sandboxed_ && !has_replied_ && fault.kind == FaultKind::crash) require_sandbox();
    throw;
  }
}

std::string LineBot::finish(std::string_view input) {
  // Such programs expect to be killed. At the end of their input they would crash or spin.
  if (running_) {
    running_->end_match(input);
    running_->linger();
  }
  stop();
  return log_.take();
}

}  // namespace agon
