#include "bots/process/debugging.h"

#include <algorithm>

#include "bots/process/protocol.h"
#include "os/folder.h"
#include "os/foreground.h"
#include "os/fork.h"
#include "os/interrupt.h"
#include "os/waiting.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::size_t debugged_line_limit = 4 * mebibyte;

bool is_gdb(const CommandLine& command) {
  const std::string name = Path(command.words[0]).filename();
  return name == "gdb" || name.starts_with("gdb-") || name.ends_with("-gdb");
}

void run_gdb(CommandLine command, const ProgramInput& input) {
  const Path file = new_scratch_folder() / "input.jsonl";
  write_file(file, input.start + input.turn);
  command.words.insert(
      command.words.begin() + 1,
      {"-ex", R"(set exec-wrapper sh -c 'exec "$@" <"$0"' )" + shell_word(file.native())});
  ForegroundProcess(command, ForegroundProcess::Streams::shared).wait();
}

// Such a pdb would take the first message for a command.
void refuse_pdb_that_stops_at_once(const CommandLine& command) {
  const std::vector<std::string>& words = command.words;
  const auto pdb = std::ranges::find(words, "pdb");
  if (pdb == words.begin() || pdb == words.end() || pdb[-1] != "-m") return;
  if (std::find(pdb, words.end(), "-c") != words.end()) return;
  throw bad_input(
      "pdb would stop before the bot has read its input. Call breakpoint() in the bot, or write: "
      "-m pdb -c \"break choose\" -c continue");
}

// Passes the messages and the keyboard to a program, and its output to the terminal.
class DebugSession {
 public:
  DebugSession(const CommandLine& command, const ProgramInput& input, const Type& action_type)
      : process_(command, ForegroundProcess::Streams::piped),
        turn_(input.turn),
        action_type_(action_type),
        unsent_(input.start) {}

  Answer run() {
    while (process_.output && !answer_.action && !answer_.fault) serve();
    if (answer_.action || answer_.fault) return answer_;
    process_.input = {};
    return {.fault = Fault{FaultKind::crash, describe_exit(process_.wait()) + " without a move."}};
  }

 private:
  void serve() {
    // Until a debugger speaks, what is typed could only get in front of the turn.
    const bool takes_keys = has_keyboard_ && (asked_ || has_spoken_);
    std::array<pollfd, 3> sources{{{process_.output.get(), POLLIN},
                                   {takes_keys ? 0 : -1, POLLIN},
                                   {unsent_.empty() ? -1 : process_.input.get(), POLLOUT}}};
    wait_for_any(sources, std::chrono::seconds(1));
    if (sources[0].revents != 0) take_output(read_ready(process_.output));
    if (sources[1].revents != 0) {
      const std::optional<std::string> typed = read_some(0, 4'096);
      has_keyboard_ = typed.has_value();
      unsent_ += typed.value_or("");
    }
    if (process_.input) unsent_ = std::string(write_ready(process_.input, unsent_));
    if (!has_keyboard_ && unsent_.empty()) process_.input = {};
  }

  void take_output(std::string_view bytes) {
    std::fwrite(bytes.data(), 1, bytes.size(), stderr);
    line_ += bytes;
    for (std::size_t end = 0; (end = line_.find('\n')) != std::string::npos;) {
      take_line(std::string_view(line_).substr(0, end));
      line_.erase(0, end + 1);
    }
    if (line_.size() > debugged_line_limit) line_.clear();
    // A prompt has no newline.
    has_spoken_ = has_spoken_ || line_.ends_with(' ');
  }

  void take_line(std::string_view line) {
    // A reply may follow a prompt on its line.
    line.remove_prefix(std::min(line.find('{'), line.size()));
    const OutputLine said = parse_output_line(line, action_type_);
    if (!asked_ && said.is_object) {
      asked_ = Clock::now();
      unsent_ += turn_;
    } else if (asked_ && said.has_action && !answer_.action) {
      answer_.ms = std::chrono::duration<double, std::milli>(Clock::now() - *asked_).count();
      for (const auto& [name, value] : said.figures) answer_.figures.emplace_back(name, value);
      if (said.action_error.empty())
        answer_.action = said.action;
      else
        answer_.fault = {FaultKind::bad_reply, said.action_error};
    }
  }

  ForegroundProcess process_;
  const std::string& turn_;
  const Type& action_type_;
  std::string unsent_;
  std::string line_;
  std::optional<Clock::time_point> asked_;
  bool has_keyboard_ = true;
  bool has_spoken_ = false;
  Answer answer_;
};

}  // namespace

Answer debug_program(CommandLine command, const ProgramInput& input, const Type& action_type) {
  refuse_pdb_that_stops_at_once(command);
  // Ctrl-C is for the debugger.
  const InterruptGuard guard;
  if (!is_gdb(command)) return DebugSession(command, input, action_type).run();
  run_gdb(std::move(command), input);
  return {};
}

}  // namespace agon
