#include "os/foreground.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <utility>

#include "os/detach.h"
#include "os/process.h"
#include "runtime/error.h"

namespace agon {
namespace {

Error cannot_run_in_foreground() {
  return machine_failed("cannot start the program: {}.", std::strerror(errno));
}

}  // namespace

ForegroundProcess::ForegroundProcess(const CommandLine& command, Streams streams) {
  require_program(command);
  const Path program = command.program();
  const std::vector<char*> arguments = as_argv(command.words);
  auto [its_input, to_it] = open_pipe();
  auto [from_it, its_output] = open_pipe();

  std::fflush(stdout);
  id_ = fork();
  if (id_ < 0) throw cannot_run_in_foreground();
  if (id_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (streams == Streams::piped) {
      dup2(its_input.get(), STDIN_FILENO);
      dup2(its_output.get(), STDOUT_FILENO);
    }
    if (chdir(command.folder.c_str()) == 0) execv(program.c_str(), arguments.data());
    std::perror(program.c_str());
    _exit(127);
  }
  if (streams == Streams::shared) return;
  std::signal(SIGPIPE, SIG_IGN);
  input = std::move(to_it);
  output = std::move(from_it);
  for (const int end : {input.get(), output.get()}) fcntl(end, F_SETFL, O_NONBLOCK);
}

ForegroundProcess::~ForegroundProcess() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  wait();
}

int ForegroundProcess::wait() {
  int status = 0;
  while (waitpid(id_, &status, 0) < 0 && errno == EINTR) continue;
  id_ = 0;
  return status;
}

}  // namespace agon
