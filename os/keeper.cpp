#include "os/keeper.h"

#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "os/detach.h"
#include "os/file_watch.h"
#include "os/files.h"
#include "os/socket_pair.h"
#include "os/usage.h"

namespace agon {
namespace {

constexpr int socket_descriptor = 3;

void report(Ending ending) { send(socket_descriptor, &ending, sizeof ending, MSG_NOSIGNAL); }

[[noreturn]] void fail_to_start() {
  report({.start_error = errno});
  _exit(127);
}

void keep_only(std::span<const int> descriptors) {
  // They rise, so none is overwritten before its turn.
  for (int place = 0; place < std::ssize(descriptors); ++place) {
    dup2(descriptors[place], place);
    fcntl(place, F_SETFD, place == socket_descriptor ? FD_CLOEXEC : 0);
  }
  closefrom(static_cast<int>(descriptors.size()));
}

// A new session would do this too, but the scheduler treats each session as a group, and switching
// between groups makes every move slower.
void leave_the_terminal() {
  setpgid(0, 0);
  const Descriptor terminal(open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (terminal) ioctl(terminal.get(), TIOCNOTTY);
}

// If the machine runs out of memory, it is a bot that the kernel should kill.
void volunteer_for_the_oom_killer() {
  const Descriptor score(open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC));
  static_cast<void>(write_all(score.get(), "1000"));
}

// A pipe whose ends only the keeper holds. If it is killed, one end closes before the other, and
// the kernel then signals the owner of the one that is left.
using Tripwire = std::array<int, 2>;

void kill_own_group_on(const Tripwire& tripwire) {
  for (const int end : tripwire) {
    fcntl(end, F_SETOWN, -getpid());
    fcntl(end, F_SETSIG, SIGKILL);
    fcntl(end, F_SETFL, O_ASYNC);
  }
}

// From here on, the program's calls on files wait for the keeper.
void send_listener(int socket) {
  const Descriptor listener = start_pausing_file_calls();
  if (listener && !send_descriptor(socket, listener)) fail_to_start();
}

[[noreturn]] void become_program(const Launch& launch, const Tripwire& tripwire, int handover) {
  // A group of its own, so that a script's `kill 0` spares the keeper.
  setpgid(0, 0);
  kill_own_group_on(tripwire);
  volunteer_for_the_oom_killer();
  // Waking a batch process does not set the runner aside, so it asks all bots in one go.
  const sched_param no_priority{};
  if (!launch.keeps_time && sched_getscheduler(0) == SCHED_OTHER)
    sched_setscheduler(0, SCHED_BATCH, &no_priority);
  if (const std::optional<uid_t> id = launch.user) {
    if (setgroups(0, nullptr) != 0 || setgid(*id) != 0 || setuid(*id) != 0) fail_to_start();
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int number = 1; number < SIGSYS; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);

  const std::vector<char*> words = as_argv(launch.command.words);
  if (launch.empty_environment) clearenv();
  for (const auto& [name, value] : launch.variables) setenv(name.c_str(), value.c_str(), 1);
  if (chdir(launch.command.folder.c_str()) != 0) fail_to_start();
  if (launch.watch != nullptr) send_listener(handover);
  execvpe(words[0], words.data(), environ == nullptr ? &words.back() : environ);
  fail_to_start();
}

// Returns when the program has exited or the socket has closed.
void watch(pid_t program, int child_signals, const Descriptor& listener, FileWatch* files) {
  std::array<pollfd, 3> sources{
      {{socket_descriptor, POLLIN}, {child_signals, POLLIN}, {listener.get(), POLLIN}}};
  while (poll(sources.data(), sources.size(), -1) < 0 || sources[0].revents == 0) {
    if ((sources[2].revents & POLLIN) != 0) answer_file_call(listener, [&] { return files; });
    if ((sources[2].revents & POLLHUP) != 0) sources[2].fd = -1;
    if (sources[1].revents == 0) continue;
    signalfd_siginfo signal;
    if (read(child_signals, &signal, sizeof signal) < 0) continue;
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == program) return report({.wait_status = status});
    }
  }
}

// Each child that dies hands its own children to the keeper, for the next round.
void kill_descendants() {
  for (bool killed_any = true; killed_any;) {
    std::vector<pid_t> children = children_of(getpid(), getpid());
    // One that has become another user, through sudo, is beyond reach.
    std::erase_if(children, [](pid_t child) {
      kill(-child, SIGKILL);
      return kill(child, SIGKILL) != 0;
    });
    for (const pid_t child : children) waitpid(child, nullptr, 0);
    killed_any = !children.empty();
  }
}

}  // namespace

void keep(const Launch& launch, std::span<const int> descriptors) noexcept {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  // Under another name it survives `killall agon` for long enough to do its work.
  prctl(PR_SET_NAME, "bot-keeper");
  keep_only(descriptors);
  leave_the_terminal();
  std::signal(SIGCHLD, SIG_DFL);
  sigset_t child_ended;
  sigemptyset(&child_ended);
  sigaddset(&child_ended, SIGCHLD);
  const int child_signals = signalfd(-1, &child_ended, SFD_CLOEXEC | SFD_NONBLOCK);
  Tripwire tripwire{};
  if (child_signals < 0 || pipe2(tripwire.data(), O_CLOEXEC) != 0) fail_to_start();
  std::array<int, 2> handover{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, handover.data()) != 0) fail_to_start();

  const pid_t program = fork();
  if (program < 0) fail_to_start();
  if (program == 0) become_program(launch, tripwire, handover[1]);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, handover[1]}) close(stream);
  Descriptor listener;
  if (launch.watch != nullptr) {
    char unused = 0;
    listener = receive_descriptor(handover[0], unused);
    if (!listener) launch.watch->note(FileEvent::Kind::unseen);
  }
  watch(program, child_signals, listener, launch.watch);
  kill(-program, SIGKILL);
  kill_descendants();
  _exit(0);
}

}  // namespace agon
