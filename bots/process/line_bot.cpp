#include "bots/process/line_bot.h"

#include "bots/process/sandbox.h"
#include "bots/process/spec.h"

namespace agon {

LineBot::LineBot(Entrant entrant, BotContext& context)
    : program_(std::move(entrant), context.limits), context_(context) {}

void LineBot::try_out() {
  require_process_accounting();
  if (!is_submission(program_.entrant())) require_program(command_of(program_.entrant()));
  if (program_.limits().sandbox) require_sandbox();
  program_.launch();
}

void LineBot::start(std::function<void(std::string_view)> on_log) {
  stop();
  log_ = Log(program_.limits(), std::move(on_log));
  has_replied_ = false;
  running_.emplace(program_, context_, log_);
}

std::string_view LineBot::ask(int tick, std::string_view input, int count) {
  running_->begin_tick(tick);
  try {
    const std::string_view reply = running_->ask_for_lines(input, count);
    has_replied_ = true;
    return reply;
  } catch (const Fault& fault) {
    if (!has_replied_) program_.require_blameless_sandbox(fault);
    throw;
  }
}

BotNotes LineBot::finish(std::string_view input) {
  // Such programs expect to be killed. At the end of their input they would crash or spin.
  if (running_) {
    running_->end_match(input);
    running_->linger();
  }
  stop();
  return log_.take();
}

}  // namespace agon
