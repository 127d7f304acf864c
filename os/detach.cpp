#include "os/detach.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include "os/waiting.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {

std::vector<char*> as_argv(const std::vector<std::string>& words) {
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = const_cast<char*>(words[i].c_str());
  return argv;
}

pid_t spawn_in_new_session(const std::vector<std::string>& words, char* const* environment,
                           const Descriptor& input, const Descriptor& errors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto connect = [&](int stream, const Descriptor& pipe) {
    pipe ? posix_spawn_file_actions_adddup2(&actions, pipe.get(), stream)
         : posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  };
  connect(STDIN_FILENO, input);
  connect(STDOUT_FILENO, {});
  connect(STDERR_FILENO, errors);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t id = 0;
  const int failure =
      posix_spawn(&id, words[0].c_str(), &actions, &attributes, as_argv(words).data(), environment);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw machine_failed("cannot run {}: {}.", words[0], std::strerror(failure));
  return id;
}

void start_detached(const std::vector<std::string>& words, std::string_view error_mark) {
  auto [errors, its_errors] = open_pipe();
  const pid_t id = spawn_in_new_session(words, environ, {}, std::exchange(its_errors, {}));
  std::string said;
  while (errors) said += read_ready(errors);
  const std::size_t start = said.find(error_mark);
  if (start == std::string::npos) return;
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(id, &status, 0));
  const bool refused = WIFEXITED(status) && WEXITSTATUS(status) == 2;
  throw Error(refused ? ExitCode::bad_input : ExitCode::machine_failed,
              std::string(trimmed(said.erase(0, start + error_mark.size()))));
}

void detach_from_terminal(int output) {
  setsid();
  const Descriptor nothing(open("/dev/null", O_RDONLY));
  dup2(nothing.get(), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
}

void execute(const std::vector<std::string>& words) {
  // A Fork ignores this signal, and a program would inherit that.
  std::signal(SIGPIPE, SIG_DFL);
  execv(words[0].c_str(), as_argv(words).data());
  std::fprintf(stderr, "cannot run %s: %s\n", printable(words[0]).c_str(), std::strerror(errno));
  _exit(127);
}

}  // namespace agon
