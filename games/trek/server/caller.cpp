#include "games/trek/server/caller.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "games/trek/server/rendezvous.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "os/waiting.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::galaxy {
namespace {

using namespace std::chrono_literals;

constexpr auto retry_time = 5s;
constexpr auto answer_time = 30s;
constexpr std::string_view error_mark = "agon: ";

void require_no_interrupt() {
  if (interrupted()) throw Error(ExitCode::interrupted, "interrupted.");
}

// In a session of its own, with none of this process's descriptors, so that it outlives the client
// and never touches its terminal.
pid_t spawn(const std::vector<std::string>& command, int errors) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
  pid_t id = 0;
  const int failure = posix_spawn(&id, words[0], &actions, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw machine_failed("cannot run {}: {}.", command[0], std::strerror(failure));
  return id;
}

// Throws the master's own Error if it refuses to start.
void start_master(const std::vector<std::string>& command) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    throw machine_failed("cannot start a master: {}.", std::strerror(errno));
  }
  Descriptor errors(ends[0]);
  const pid_t master = spawn(command, Descriptor(ends[1]).get());
  std::string said;
  while (errors) said += read_ready(errors);
  // A plugin may print as it is tried out.
  const std::size_t start = said.find(error_mark);
  if (start == std::string::npos) return;
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(master, &status, 0));
  const bool refused = WIFEXITED(status) && WEXITSTATUS(status) == 2;
  throw Error(refused ? ExitCode::bad_input : ExitCode::machine_failed,
              fmt::format("the master cannot start: {}",
                          trimmed(said.erase(0, start + error_mark.size()))));
}

// Nothing if the connection closes first.
std::optional<Message> await_message(Link& link) {
  const Clock::time_point deadline = Clock::now() + answer_time;
  while (link.open()) {
    pollfd source{link.descriptor(), POLLIN};
    wait_for_any({&source, 1}, deadline - Clock::now());
    require_no_interrupt();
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
std::optional<Admission> ask_to_join(const Folder& run, std::string_view name) {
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

Admission join_game(const Places& places, std::string_view name,
                    const std::vector<std::string>& master_command) {
  const Folder run = Folder::make(places.run, places.group);
  bool started = false;
  for (auto deadline = Clock::now() + retry_time; Clock::now() < deadline;) {
    if (std::optional<Admission> admission = ask_to_join(run, name)) {
      admission->started_master = started;
      return std::move(*admission);
    }
    require_no_interrupt();
    if (is_locked(run)) {
      std::this_thread::sleep_for(20ms);
    } else {
      start_master(master_command);
      // Trying out its bots can take longer than all the retries.
      if (!std::exchange(started, true)) deadline = Clock::now() + retry_time;
    }
  }
  throw machine_failed("no master answers at {}. Its log is {}.",
                       (places.run / file::socket).string(), (places.state / file::log).string());
}

bool stop_master(const Places& places) {
  const std::optional<Folder> run = Folder::find(places.run, places.group);
  std::optional<Link> link = run ? call_master(*run) : std::nullopt;
  if (!link) return false;
  link->send(Stop{});
  while (await_message(*link)) continue;
  return true;
}

std::optional<std::vector<Path>> clean_up(const Places& places) {
  const Folder run = Folder::make(places.run, places.group);
  const Descriptor lock = take_lock(run);
  if (!lock) return std::nullopt;
  std::vector<Path> removed;
  if (remove(places.run / file::socket)) removed.push_back(places.run / file::socket);
  const Path replays = places.state / file::replays;
  if (Folder::find(places.state, places.group) && Folder::find(replays, places.group)) {
    for (const auto& entry : std::filesystem::directory_iterator(replays)) {
      const Path& path = entry.path();
      const bool draft = path.extension() == ".part" && file::is_ours(path.filename().string());
      if (draft && remove(path)) removed.push_back(path);
    }
  }
  return removed;
}

}  // namespace agon::galaxy
