#include "games/trek/server/client.h"

#include <thread>

#include "os/detach.h"
#include "os/interrupt.h"
#include "os/local_socket.h"
#include "os/waiting.h"
#include "runtime/error.h"

namespace agon::shared_trek {
namespace {

using namespace std::chrono_literals;

constexpr auto retry_time = 5s;
constexpr auto answer_time = 30s;

void start_master(const std::vector<std::string>& command) {
  try {
    // A plugin may print as it is tried out, so only agon's own prefix marks a failure.
    start_detached(command, "agon: ");
  } catch (const Error& error) {
    throw error.within("the master cannot start");
  }
}

// Nothing if the connection closes first.
std::optional<Message> await_message(Link& link) {
  const Clock::time_point deadline = Clock::now() + answer_time;
  while (link.open()) {
    pollfd source{link.descriptor(), POLLIN};
    wait_for_any({&source, 1}, deadline - Clock::now());
    stop_if_interrupted();
    if (Clock::now() >= deadline) {
      throw machine_failed("the master has not answered for {} s. Check that it is not suspended.",
                           answer_time.count());
    }
    link.read();
    if (std::optional<Message> message = link.next_message()) return message;
  }
  return std::nullopt;
}

// Nothing if there is no master, or only one that is closing.
std::optional<Admission> ask_to_join(const PrivateFolder& run, std::string_view name) {
  std::optional<Link> link = call_master(run);
  if (!link) return std::nullopt;
  link->send(Hello{.name = name});
  const std::optional<Message> answer = await_message(*link);
  if (!answer) return std::nullopt;
  if (const auto* refusal = std::get_if<Farewell>(&*answer)) {
    throw bad_input("{}", refusal->reason.text());
  }
  const auto* welcome = std::get_if<Welcome>(&*answer);
  if (welcome == nullptr) return std::nullopt;
  return Admission{std::move(*link), *welcome};
}

}  // namespace

std::optional<Link> call_master(const PrivateFolder& run) {
  Descriptor socket = connect_to(run, file::socket);
  if (!socket) return std::nullopt;
  return Link(std::move(socket), master_message_limit);
}

Admission join_game(const ServerConfig& config, std::string_view name,
                    const std::vector<std::string>& master_command) {
  const PrivateFolder run = config.make(config.run);
  bool started = false;
  for (auto deadline = Clock::now() + retry_time; Clock::now() < deadline;) {
    if (std::optional<Admission> admission = ask_to_join(run, name)) {
      admission->started_master = started;
      return std::move(*admission);
    }
    stop_if_interrupted();
    if (run.is_locked(file::lock)) {
      std::this_thread::sleep_for(20ms);
    } else {
      start_master(master_command);
      // Trying out its bots can take longer than all the retries.
      if (!std::exchange(started, true)) deadline = Clock::now() + retry_time;
    }
  }
  throw machine_failed("no master answers at {}. Its log is {}.",
                       (config.run / file::socket).string(), (config.state / file::log).string());
}

bool stop_master(const ServerConfig& config) {
  const std::optional<PrivateFolder> run = PrivateFolder::find(config.run, config.group);
  std::optional<Link> link = run ? call_master(*run) : std::nullopt;
  if (!link) return false;
  link->send(Stop{});
  while (await_message(*link)) continue;
  return true;
}

std::optional<std::vector<Path>> clean_up(const ServerConfig& config) {
  const PrivateFolder run = config.make(config.run);
  const Descriptor lock = run.try_lock(file::lock);
  if (!lock) return std::nullopt;
  std::vector<Path> removed;
  if (remove(config.run / file::socket)) removed.push_back(config.run / file::socket);
  const Path replays = config.state / file::replays;
  if (PrivateFolder::find(config.state, config.group) &&
      PrivateFolder::find(replays, config.group)) {
    for (const auto& entry : std::filesystem::directory_iterator(replays)) {
      const Path& path = entry.path();
      const bool draft = path.extension() == ".part" && file::is_ours(path.filename().string());
      if (draft && remove(path)) removed.push_back(path);
    }
  }
  return removed;
}

}  // namespace agon::shared_trek
