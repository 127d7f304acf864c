#include "bots/process/program.h"

#include <algorithm>

#include "bots/process/sandbox.h"
#include "bots/process/spec.h"
#include "os/files.h"
#include "os/usage.h"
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

Program::Program(Entrant entrant, const BotLimits& limits)
    : entrant_(std::move(entrant)), limits_(limits) {
  command_of(entrant_);
  if (is_submission(entrant_)) limits_.sandbox = limits_.fresh = true;
}

const Launch& Program::launch() {
  if (!launch_) launch_ = limits_.sandbox ? sandboxed_bot(entrant_) : Launch{command_of(entrant_)};
  launch_->watch = entrant_.watch;
  return *launch_;
}

void Program::require_blameless_sandbox(const Fault& fault) const {
  if (limits_.sandbox && fault.kind == FaultKind::crash) require_sandbox();
}

void Program::try_out(const std::function<void()>& start, const std::function<void()>& stop,
                      Log& log) const {
  require_process_accounting();
  try {
    start();
  } catch (const Error&) {
    if (!is_submission(entrant_)) refuse_windows_script(command_of(entrant_));
    throw;
  } catch (const Fault& fault) {
    stop();
    if (!is_submission(entrant_)) refuse_windows_script(command_of(entrant_));
    const std::string text = log.take().log;
    // The detail already quotes a log of one line.
    const bool more = std::ranges::count(text, '\n') > 1;
    throw CannotStart(fmt::format("the program cannot start: it {}{}", fault.detail,
                                  more ? quoted_ending(text) : ""));
  }
  stop();
  log.take();
}

}  // namespace agon
