#include "bots/process/process_bot.h"

#include "bots/process/protocol.h"
#include "bots/process/sandbox.h"
#include "bots/process/spec.h"
#include "bots/process/turn_writer.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

// Linux takes the CR for a part of the interpreter's name, and then says only that a file is
// missing.
void refuse_windows_script(const CommandLine& command) {
  const std::string start = start_of_file(command.program(), 256);
  if (!start.starts_with("#!") || start.find('\r') >= start.find('\n')) return;
  throw CannotStart(
      fmt::format("the #! line of {} ends in CR, as lines saved on Windows do. Save it with Unix "
                  "line ends (LF).",
                  printable(command.words[0])));
}

}  // namespace

ProcessBot::ProcessBot(BotContext& context, Entrant entrant)
    : context_(context), entrant_(std::move(entrant)), limits_(context.limits) {
  command_of(entrant_);
  if (is_submission(entrant_)) limits_.sandbox = limits_.fresh = true;
}

ProcessBot::~ProcessBot() { stop(); }

void ProcessBot::try_out(const Simulation& simulation) {
  require_process_accounting();
  try {
    start({simulation, 0, 0, 0});
  } catch (const Error&) {
    if (!is_submission(entrant_)) refuse_windows_script(command_of(entrant_));
    throw;
  } catch (const Fault& fault) {
    stop();
    if (!is_submission(entrant_)) refuse_windows_script(command_of(entrant_));
    const std::string log = log_.take();
    // The detail already quotes a log of one line.
    const bool more = std::ranges::count(log, '\n') > 1;
    throw CannotStart(fmt::format("the program cannot start: it {}{}", fault.detail,
                                  more ? quoted_ending(log) : ""));
  }
  stop();
  log_.take();
}

void ProcessBot::start(const Seating& seating) {
  simulation_ = &seating.simulation;
  seat_ = seating.seat;
  context_.turn_writer.begin_match();
  if (running_ && running_->alive()) {
    try {
      return get_ready(seating);
    } catch (const Fault& fault) {
      // A program that exited after its last match plays on, as it would in a worker new to it.
      if (fault.kind != FaultKind::crash) throw;
    }
  }
  launch(seating);
}

void ProcessBot::launch(const Seating& seating) {
  if (!launch_) launch_ = limits_.sandbox ? sandboxed_bot(entrant_) : Launch{command_of(entrant_)};
  launch_->watch = entrant_.watch;
  running_.emplace(*launch_, context_, log_);
  try {
    get_ready(seating);
  } catch (const Fault& fault) {
    // A sandbox that cannot be set up looks just like a program that exits.
    if (limits_.sandbox && fault.kind == FaultKind::crash) require_sandbox();
    throw;
  }
}

void ProcessBot::get_ready(const Seating& seating) {
  message_.clear();
  append_start(message_, seating);
  running_->begin_match(message(), *simulation_->game().action_type);
  running_->await();
}

ActionBits ProcessBot::play(const void* view, int tick) {
  running_->ask_for_action(context_.turn_writer.message(*simulation_, seat_, view, tick));
  return 0;
}

BotNotes ProcessBot::end(int rank, std::int64_t score) {
  message_.clear();
  append_end(message_, rank, score);
  running_->end_match(message());
  const bool kept = !limits_.fresh && running_->alive() &&
                    running_->process().leaves_room_for(simulation_->seats());
  if (!kept) {
    stop();
  } else if (may_log_at_end_ || !log_.empty()) {
    running_->linger();
  }
  // Lingering takes as long as twenty quick moves, so a bot that keeps quiet is spared it.
  may_log_at_end_ = !log_.empty();
  return {log_.take()};
}

void ProcessBot::stop() {
  if (running_) running_->close();
  running_.reset();
}

}  // namespace agon
