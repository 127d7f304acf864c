#include "bots/host.h"

#include "os/usage.h"

namespace agon {

BotHost::BotHost(BotContext& context, const std::function<void(int)>& work, int input)
    : limits_(context.limits),
      process_(
          [&](int report) {
            context.call_mark = mark_.get();
            work(report);
          },
          input) {}

bool BotHost::still_in_call() const {
  return mark_->call.load() == call_ && mark_->starts == starts_;
}

void BotHost::begin_next_call() {
  if (call_.seat != PluginCall::nobody && call_.tick != PluginCall::starting)
    budgets_[call_.seat].spend_on_move(charged_);
  if (const std::int64_t starts = mark_->starts; std::exchange(starts_, starts) != starts)
    budgets_.fill(TimeBudget(limits_));
  call_ = mark_->call;
  time_since_last_look();
  charged_ = {};
}

// Working and sleeping are charged. Waiting for a core is not, nor is a long gap between looks,
// in which the parent itself was set aside.
Duration BotHost::time_since_last_look() {
  const Clock::time_point now = Clock::now();
  const Duration waited =
      std::min<Duration>(now - std::exchange(looked_at_, now), 4 * look_interval);
  const Duration cpu = cpu_of(process_.id());
  const Duration worked = cpu - std::exchange(cpu_at_look_, cpu);
  return worked < waited && is_asleep(process_.id()) ? waited : worked;
}

// The next call may begin before the next look, so each look says what this one has cost so far.
void BotHost::tell_bank() {
  TimeBudget budget = budgets_[call_.seat];
  budget.spend_on_move(charged_);
  mark_->banks[call_.seat] = {static_cast<std::int32_t>(starts_), budget.bank_ms()};
}

void BotHost::look() {
  if (timeout_ || Clock::now() - looked_at_ < look_interval / 2) return;
  if (call_.seat == PluginCall::nobody || !still_in_call()) return begin_next_call();
  charged_ += time_since_last_look();
  const TimeBudget& budget = budgets_[call_.seat];
  const bool starting = call_.tick == PluginCall::starting;
  if (!starting) tell_bank();
  if (charged_ <= (starting ? budget.for_start() : budget.for_move())) return;

  // The call may return at any moment, so look again with the process held still.
  process_.suspend();
  if (!still_in_call()) return process_.resume();
  const auto bank = std::chrono::round<std::chrono::milliseconds>(budget.bank());
  timeout_ = {FaultKind::timeout,
              starting ? fmt::format("did not start within {} ms", limits_.start_ms)
                       : fmt::format("did not move within {} ms and the {} ms left in its bank",
                                     limits_.move_ms, bank.count())};
  process_.kill();
}

std::optional<FatalCall> BotHost::fatal_call() {
  const int status = process_.wait();
  const PluginCall call = mark_->call;
  if (call.seat == PluginCall::nobody) return std::nullopt;
  return FatalCall{call, timeout_.value_or(Fault{FaultKind::crash, describe_exit(status)})};
}

std::string run_in_host(BotContext& context, const std::function<std::string()>& work,
                        const std::function<Error(const FatalCall&)>& blame) {
  // The report is one byte of exit code, and then the text or the error's message.
  BotHost host(context, [&](int report) {
    std::string outcome;
    try {
      outcome = static_cast<char>(ExitCode::done) + work();
    } catch (const Error& error) {
      outcome = static_cast<char>(error.code()) + std::string(error.what());
    }
    static_cast<void>(write_all(report, outcome));
  });
  Fork& process = host.process();
  std::string outcome;
  for (bool ended = false; !ended; host.look()) {
    pollfd ready{process.reports(), POLLIN};
    wait_for_any({&ready, 1}, BotHost::look_interval);
    if (ready.revents == POLLHUP) process.wait();
    ended = process.ended();
    while (process.read_reports(outcome)) continue;
  }
  if (const std::optional<FatalCall> fatal = host.fatal_call()) throw blame(*fatal);
  if (outcome.empty())
    throw machine_failed("a process {} outside any bot's move.", describe_exit(process.wait()));
  const auto code = static_cast<ExitCode>(static_cast<unsigned char>(outcome[0]));
  if (code != ExitCode::done) throw Error(code, outcome.substr(1));
  return outcome.substr(1);
}

}  // namespace agon
