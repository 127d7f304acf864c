#include "os/fork.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "os/files.h"
#include "os/waiting.h"
#include "runtime/error.h"

namespace agon {
namespace {

constexpr int report_descriptor = 3;

[[noreturn]] void become_child(pid_t parent, int input, int report,
                               const std::function<void(int)>& work) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(EXIT_FAILURE);
  std::signal(SIGPIPE, SIG_IGN);
  dup2(input, STDIN_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  dup3(report, report_descriptor, O_CLOEXEC);
  closefrom(report_descriptor + 1);
  work(report_descriptor);
  std::fflush(stdout);
  _exit(EXIT_SUCCESS);
}

Error cannot_fork() {
  return machine_failed("cannot start a worker: {}. Use fewer --jobs, or raise the limit.",
                        std::strerror(errno));
}

}  // namespace

Fork::Fork(const std::function<void(int)>& work, int input) {
  auto [reports_end, report] = open_pipe();
  reports_ = std::move(reports_end);
  const pid_t parent = getpid();
  std::fflush(stdout);
  id_ = fork();
  if (id_ < 0) throw cannot_fork();
  if (id_ == 0) become_child(parent, input, report.get(), work);
  fcntl(reports(), F_SETFL, O_NONBLOCK);
}

Fork::~Fork() {
  kill();
  wait();
}

void Fork::buffer_reports(int bytes) const { fcntl(reports(), F_SETPIPE_SZ, bytes); }

bool Fork::read_reports(std::string& into) const {
  const std::size_t before = into.size();
  const std::size_t waiting = unread_bytes(reports_);
  into.resize(before + waiting);
  into.resize(before + std::max<ssize_t>(read(reports(), into.data() + before, waiting), 0));
  return into.size() > before;
}

void Fork::kill() const {
  if (!status_) ::kill(id_, SIGKILL);
}

void Fork::suspend() const {
  if (status_) return;
  ::kill(id_, SIGSTOP);
  siginfo_t change{};
  TEMP_FAILURE_RETRY(waitid(P_PID, id_, &change, WSTOPPED | WEXITED | WNOWAIT));
}

void Fork::resume() const {
  if (!status_) ::kill(id_, SIGCONT);
}

bool Fork::ended() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) status_ = status;
  return status_.has_value();
}

int Fork::wait() {
  if (!status_) {
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(id_, &status, 0));
    status_ = status;
  }
  return *status_;
}

int status_behind_shell(int status) {
  const int signal = WIFEXITED(status) ? WEXITSTATUS(status) - 128 : 0;
  return signal > 0 && signal < NSIG ? W_EXITCODE(0, signal) : status;
}

std::string describe_shell_exit(int code) {
  return describe_exit(status_behind_shell(W_EXITCODE(code, 0)));
}

std::string describe_exit(int status) {
  if (WIFEXITED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  return fmt::format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

}  // namespace agon
