#include "os/process.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "os/file_watch.h"
#include "os/files.h"
#include "os/socket_pair.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

Error cannot_run(std::string_view program, int error) {
  const auto advice = [&] {
    switch (error) {
      case EMFILE:
      case ENFILE: return "Raise the limit on open files (ulimit -n), or use fewer seats or jobs.";
      case EAGAIN: return "Raise the limit on processes (ulimit -u), or lower --jobs.";
      case ENOMEM: return "Lower --jobs.";
      case EACCES: return "Make it executable (chmod +x), or put its interpreter first.";
      case ENOENT:
        if (program.find('=') < program.find('/')) return "To set a variable, put env first.";
        return "Check its path and any #! line; a program in this folder needs ./ first.";
      default: return "Check that it is built, for this machine.";
    }
  };
  // A variable, or a whole command in quotes, may have been taken for the program.
  const std::string_view name = program.substr(0, std::min(program.find('='), program.find(" -")));
  return machine_failed("cannot run {}{}: {}. {}", excerpt(name, 200), name == program ? "" : "...",
                        std::strerror(error), advice());
}

Descriptor never_blocking(Descriptor pipe) {
  fcntl(pipe.get(), F_SETFL, O_NONBLOCK);
  return pipe;
}

}  // namespace

void require_program(const CommandLine& command) {
  const Path program = command.program();
  if (access(program.c_str(), X_OK) != 0) throw cannot_run(command.words[0], errno);
}

Process::Process(const Launch& launch) : program_(launch.command.words[0]) {
  // Writing to a program that has died must not take this one along.
  std::signal(SIGPIPE, SIG_IGN);
  Pipe in = open_pipe();
  Pipe out = open_pipe();
  Pipe log = open_pipe();
  SocketPair control;
  std::vector given{in.read_end.get(), out.write_end.get(), log.write_end.get(),
                    control.first.get()};
  Pipe attached;
  if (!launch.attachment.empty()) {
    attached = open_pipe();
    if (!write_all(attached.write_end.get(), launch.attachment)) throw cannot_run(program_, errno);
    given.push_back(attached.read_end.get());
  }

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  int error = 0;
  run_unwatched([&] {
    keeper_ = fork();
    if (keeper_ == 0) keep(launch, given);
    error = errno;
  });
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (keeper_ < 0) throw cannot_run(program_, error);

  input = never_blocking(std::move(in.write_end));
  output = never_blocking(std::move(out.read_end));
  errors = never_blocking(std::move(log.read_end));
  socket_ = std::move(control.second);
}

void Process::kill() {
  if (!socket_) return;
  shutdown(socket_.get(), SHUT_RDWR);
  socket_ = Descriptor();
  TEMP_FAILURE_RETRY(waitpid(keeper_, nullptr, 0));
}

bool Process::kill_all_but(std::span<const pid_t> spared) const {
  // The dead are listed until their parent has reaped them.
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(10);
  for (Duration pause = std::chrono::microseconds(200); Clock::now() < deadline;
       pause += pause / 2) {
    std::vector<pid_t> others = usage().processes;
    std::erase_if(others, [&](pid_t each) { return std::ranges::count(spared, each) > 0; });
    if (others.empty()) return true;
    for (const pid_t each : others) ::kill(each, SIGKILL);
    wait_for_any({}, pause);
  }
  return false;
}

std::optional<int> Process::wait_status(Duration patience) {
  const Clock::time_point deadline = Clock::now() + patience;
  pollfd source{socket_.get(), POLLIN};
  do {
    wait_for_any({&source, 1}, deadline - Clock::now());
  } while (source.revents == 0 && Clock::now() < deadline);
  if (source.revents == 0) return std::nullopt;
  Ending ending;
  // A keeper that was killed says nothing, and takes the program with it.
  if (recv(socket_.get(), &ending, sizeof ending, MSG_PEEK) <= 0) return W_EXITCODE(0, SIGKILL);
  if (ending.start_error != 0) throw cannot_run(program_, ending.start_error);
  return ending.wait_status;
}

void Process::wait_for_output(Duration patience) const {
  std::array<pollfd, 2> sources{{{output.get(), POLLIN}, {errors.get(), POLLIN}}};
  wait_for_any(sources, patience);
}

bool Process::leaves_room_for(int count) const {
  // Each new descriptor takes the lowest free number, and the socket's was the last taken.
  constexpr int spare = 16;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  return static_cast<rlim_t>(socket_.get()) + count * descriptors_held + spare < limit.rlim_cur;
}

}  // namespace agon
