#include "bots/process/process_bot.h"

#include "bots/process/protocol.h"
#include "bots/process/turn_writer.h"

namespace agon {

ProcessBot::ProcessBot(BotContext& context, Entrant entrant)
    : context_(context), program_(std::move(entrant), context.limits), log_(context.limits) {}

ProcessBot::~ProcessBot() { stop(); }

void ProcessBot::try_out(const Simulation& simulation) {
  program_.try_out([&] { start({simulation, 0, 0, 0}); }, [&] { stop(); }, log_);
}

void ProcessBot::start(const Seating& seating) {
  simulation_ = &seating.simulation;
  seat_ = seating.seat;
  log_.keep_times(seating.keeps_times);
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
  running_.emplace(program_, context_, log_);
  try {
    get_ready(seating);
  } catch (const Fault& fault) {
    program_.require_blameless_sandbox(fault);
    throw;
  }
}

void ProcessBot::get_ready(const Seating& seating) {
  message_.clear();
  BotLimits told = program_.limits();
  told.bank_ms = context_.bank_to_tell(told.bank_ms);
  append_start(message_, seating, told);
  running_->begin_match(message(), *simulation_->game().action_type);
  running_->await();
}

ActionBits ProcessBot::play(const void* view, int tick) {
  running_->begin_tick(tick);
  running_->ask_for_action(context_.turn_writer.message(
      *simulation_, seat_, view, tick, context_.bank_to_tell(running_->bank_ms())));
  return 0;
}

BotNotes ProcessBot::end(int rank, std::int64_t score) {
  message_.clear();
  append_end(message_, rank, score);
  running_->end_match(message());
  const bool kept = !program_.limits().fresh && running_->alive() &&
                    running_->process().leaves_room_for(simulation_->seats());
  if (!kept) {
    stop();
  } else if (may_log_at_end_ || log_.has_text()) {
    running_->linger();
  }
  // Lingering takes as long as twenty quick moves, so a bot that keeps quiet is spared it.
  may_log_at_end_ = log_.has_text();
  return log_.take();
}

void ProcessBot::stop() {
  if (running_) running_->close();
  running_.reset();
}

}  // namespace agon
