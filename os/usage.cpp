#include "os/usage.h"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <ctime>

#include "os/files.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

void fail_on_shortage(int error) {
  if (error != EMFILE && error != ENFILE && error != ENOMEM) return;
  throw machine_failed("cannot measure a bot: {}. Raise the limit (ulimit -n) or lower --jobs.",
                       std::strerror(error));
}

// Empty if the process has gone.
template <class... Ids>
std::string read_proc(fmt::format_string<Ids&...> path, Ids... ids) {
  const Descriptor file(open(fmt::format(path, ids...).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) fail_on_shortage(errno);
  std::string text;
  std::array<char, 4096> block;
  for (ssize_t count = 0; (count = read(file.get(), block.data(), block.size())) > 0;) {
    text.append(block.data(), count);
  }
  return text;
}

std::int64_t number_in(std::string_view text) {
  text = trimmed(text);
  std::int64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// A `stat` file, with its fields numbered as in proc(5).
class Stat {
 public:
  explicit Stat(std::string text) : text_(std::move(text)) {
    // The name, in brackets, may hold anything.
    const std::size_t name_end = text_.rfind(") ");
    if (name_end == std::string::npos) return;
    fields_ = split(std::string_view(text_).substr(name_end + 2), ' ');
  }
  Stat(const Stat&) = delete;

  // Waiting for the disk or for a lock in the kernel is no more the bot's choice than waiting for
  // a core is.
  [[nodiscard]] bool busy() const { return field(3) == "R" || field(3) == "D"; }
  [[nodiscard]] bool asleep() const { return field(3) == "S"; }
  [[nodiscard]] std::int64_t threads() const { return number_in(field(20)); }
  [[nodiscard]] std::size_t resident_bytes() const { return number_in(field(24)) * getpagesize(); }
  [[nodiscard]] Duration dead_children_cpu() const {
    const Duration tick = Duration(std::chrono::seconds(1)) / sysconf(_SC_CLK_TCK);
    return (number_in(field(16)) + number_in(field(17))) * tick;
  }

 private:
  [[nodiscard]] std::string_view field(std::size_t number) const {
    return number - 3 < fields_.size() ? fields_[number - 3] : "";
  }

  std::string text_;
  std::vector<std::string_view> fields_;
};

// From a `schedstat` file, which starts with the time spent running.
Duration time_queued(std::string_view times) {
  return Duration(number_in(times.substr(times.find(' ') + 1)));
}

void add_thread(Usage& usage, pid_t process, pid_t thread, const Stat& stat) {
  usage.asleep = usage.asleep && !stat.busy();
  usage.stopped = usage.stopped && !stat.asleep();
  usage.threads.push_back(thread);
  usage.queued += time_queued(read_proc("/proc/{}/task/{}/schedstat", process, thread));
  for (const pid_t child : children_of(process, thread)) usage.processes.push_back(child);
}

void add_process(Usage& usage, pid_t process) {
  const Stat stat(read_proc("/proc/{0}/task/{0}/stat", process));
  usage.cpu += cpu_of(process) + stat.dead_children_cpu();
  std::size_t resident_bytes = stat.resident_bytes();
  add_thread(usage, process, process, stat);
  if (stat.threads() > 1) {
    std::error_code error;
    std::filesystem::directory_iterator entry(fmt::format("/proc/{}/task", process), error);
    for (; entry != end(entry); entry.increment(error)) {
      const auto thread = static_cast<pid_t>(number_in(entry->path().filename().native()));
      if (thread == process) continue;
      const Stat thread_stat(read_proc("/proc/{}/task/{}/stat", process, thread));
      // A first thread that has exited shows no memory, though the rest live on.
      resident_bytes = std::max(resident_bytes, thread_stat.resident_bytes());
      add_thread(usage, process, thread, thread_stat);
    }
    fail_on_shortage(error.value());
  }
  usage.resident_bytes += resident_bytes;
}

}  // namespace

void require_process_accounting() {
  for (const char* file : {"/proc/thread-self/children", "/proc/thread-self/schedstat"}) {
    if (access(file, R_OK) == 0) continue;
    throw machine_failed(
        "bots cannot be held to their limits without {}. Use a Linux kernel that has "
        "CONFIG_PROC_CHILDREN and CONFIG_SCHED_INFO.",
        file);
  }
}

Duration cpu_of(pid_t process) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

bool is_asleep(pid_t process) { return Stat(read_proc("/proc/{}/stat", process)).asleep(); }

Usage usage_below(pid_t keeper) {
  Usage usage;
  const Stat stat(read_proc("/proc/{0}/task/{0}/stat", keeper));
  usage.cpu = stat.dead_children_cpu();
  add_thread(usage, keeper, keeper, stat);
  usage.stopped = true;
  // The list grows on the way.
  for (std::size_t next = 0; next < usage.processes.size();) {
    add_process(usage, usage.processes[next++]);
  }
  // A program that opens a file waits for the keeper, which may have been woken during the sample.
  usage.asleep = usage.asleep && is_asleep(keeper);
  usage.stopped = usage.stopped && usage.asleep;
  const std::string times = read_proc("/proc/{}/schedstat", keeper);
  usage.queued += Duration(number_in(times)) + time_queued(times);
  usage.finished = Clock::now();
  return usage;
}

bool confirm_asleep(const Usage& usage) {
  return std::ranges::none_of(usage.threads, [](pid_t thread) {
    return read_proc("/proc/{}/syscall", thread).starts_with("running");
  });
}

bool exceeds_memory(const Usage& usage, int limit_mb) {
  const std::size_t limit = limit_mb * mebibyte;
  if (usage.resident_bytes <= limit) return false;
  if (usage.processes.size() == 1) return true;
  // This costs milliseconds a gibibyte, so it is left until the quick sum is over the limit.
  std::size_t bytes = 0;
  for (const pid_t process : usage.processes) {
    constexpr std::string_view label = "\nPss:";
    const std::string totals = read_proc("/proc/{}/smaps_rollup", process);
    const std::size_t at = totals.find(label);
    if (at != std::string::npos) {
      bytes += 1024 * number_in(std::string_view(totals).substr(at + label.size()));
    } else {
      // A process can hide its totals.
      Usage alone;
      add_process(alone, process);
      bytes += alone.resident_bytes;
    }
  }
  return bytes > limit;
}

bool waits_for_input(const Usage& usage) {
  const std::string reading = fmt::format("{} 0x0 ", SYS_read);
  return std::ranges::any_of(usage.processes, [&](pid_t process) {
    return read_proc("/proc/{}/syscall", process).starts_with(reading);
  });
}

std::vector<pid_t> children_of(pid_t process, pid_t thread) {
  const std::string list = read_proc("/proc/{}/task/{}/children", process, thread);
  std::vector<pid_t> children;
  for (const std::string_view child : split(list, ' ')) {
    children.push_back(static_cast<pid_t>(number_in(child)));
  }
  return children;
}

}  // namespace agon
