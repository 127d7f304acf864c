#include "games/trek/server/hook.h"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

#include "games/trek/server/log.h"

namespace agon::galaxy {
namespace {

constexpr std::chrono::seconds allowance{5};

}  // namespace

Hook::Hook(const Path& program, int game, const std::string& first_player)
    : process_([&](int /*report*/) {
        std::signal(SIGPIPE, SIG_DFL);
        execl(program.c_str(), program.c_str(), std::to_string(game).c_str(), first_player.c_str(),
              nullptr);
        log_line(fmt::format("cannot run {}: {}", program.string(), std::strerror(errno)));
        _exit(127);
      }),
      deadline_(std::chrono::steady_clock::now() + allowance) {}

bool Hook::finished() {
  if (process_.ended()) {
    if (process_.wait() != 0) log_line("the hook " + describe_exit(process_.wait()));
    return true;
  }
  if (std::chrono::steady_clock::now() < deadline_) return false;
  log_line(fmt::format("the hook was ended after {} s", allowance.count()));
  return true;
}

}  // namespace agon::galaxy
