#include "os/this_process.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <random>

namespace agon {

void prepare_process() {
  // Otherwise the next pipe or file to be opened would become standard input, output or error.
  for (const int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(standard, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
  // A limit on file size should fail a write, like a full disk, and not kill the run.
  std::signal(SIGXFSZ, [](int) {});
  // Workers are waited for, even if whoever started agon ignores its own children.
  std::signal(SIGCHLD, SIG_DFL);
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 16'384));
  setrlimit(RLIMIT_NOFILE, &files);
}

std::chrono::nanoseconds thread_cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

std::string local_time_text(std::string_view format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  localtime_r(&now, &parts);
  return fmt::format(fmt::runtime(fmt::format("{{:{}}}", format)), parts);
}

std::uint64_t random_bits() {
  std::random_device entropy;
  return std::uniform_int_distribution<std::uint64_t>()(entropy);
}

int process_id() { return getpid(); }

bool prints_to_terminal() { return isatty(STDOUT_FILENO) != 0; }

Path own_executable() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::string replace_process(const Path& program, char** argv) {
  execv(program.c_str(), argv);
  return std::strerror(errno);
}

bool errors_go_to_a_terminal() { return isatty(STDERR_FILENO) != 0; }

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace agon
