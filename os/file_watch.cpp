#include "os/file_watch.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <poll.h>
#include <seccomp.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <future>
#include <thread>

namespace agon {
namespace {

using FileUse = FileEvent::Kind;

// One path among a call's arguments. The numbers are places among them.
struct PathArgument {
  static constexpr int none = -1;

  int call;  // negative where this kind of processor lacks it
  int folder;
  int path;
  FileUse use;
  int open_flags = none;
};

constexpr int working_folder = PathArgument::none;
constexpr auto path_arguments = std::to_array<PathArgument>({
    {SCMP_SYS(open), working_folder, 0, FileUse::read, 1},
    {SCMP_SYS(openat), 0, 1, FileUse::read, 2},
    {SCMP_SYS(openat2), 0, 1, FileUse::read, 2},
    {SCMP_SYS(execve), working_folder, 0, FileUse::read},
    {SCMP_SYS(execveat), 0, 1, FileUse::read},
    {SCMP_SYS(creat), working_folder, 0, FileUse::write},
    {SCMP_SYS(truncate), working_folder, 0, FileUse::write},
    {SCMP_SYS(link), working_folder, 1, FileUse::write},
    {SCMP_SYS(linkat), 2, 3, FileUse::write},
    {SCMP_SYS(rename), working_folder, 0, FileUse::remove},
    {SCMP_SYS(rename), working_folder, 1, FileUse::write},
    {SCMP_SYS(renameat), 0, 1, FileUse::remove},
    {SCMP_SYS(renameat), 2, 3, FileUse::write},
    {SCMP_SYS(renameat2), 0, 1, FileUse::remove},
    {SCMP_SYS(renameat2), 2, 3, FileUse::write},
    {SCMP_SYS(unlink), working_folder, 0, FileUse::remove},
    {SCMP_SYS(unlinkat), 0, 1, FileUse::remove},
});

// Empty if the kernel is older than Linux 5.7, when a paused call may be unable to go on.
std::vector<sock_filter> compile_pausing_filter() {
  constexpr unsigned linux_5_7 = 6;
  if (seccomp_api_get() < linux_5_7) return {};
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  seccomp_attr_set(filter.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ALLOW);
  for (const PathArgument& argument : path_arguments) {
    if (argument.call >= 0) seccomp_rule_add(filter.get(), SCMP_ACT_NOTIFY, argument.call, 0);
  }
  // Each commit of SQLite's rewrites the start of the database, even if it keeps no journal.
  const scmp_arg_cmp at_start{.arg = 3, .op = SCMP_CMP_EQ, .datum_a = 0, .datum_b = 0};
  seccomp_rule_add_array(filter.get(), SCMP_ACT_NOTIFY, SCMP_SYS(pwrite64), 1, &at_start);
  const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
  if (seccomp_export_bpf(filter.get(), file.get()) != 0) return {};
  std::vector<sock_filter> program(lseek(file.get(), 0, SEEK_CUR) / sizeof(sock_filter));
  if (pread(file.get(), program.data(), program.size() * sizeof(sock_filter), 0) < 0) return {};
  return program;
}

std::vector<sock_filter>& pausing_filter() {
  static std::vector<sock_filter> program = compile_pausing_filter();
  return program;
}

// A system call that the filter has paused. Its paths are pointers into the caller's memory, so
// they are read through /proc, and made absolute from the caller's folder or descriptor.
class PausedCall {
 public:
  explicit PausedCall(const seccomp_notif& call)
      : call_(call), memory_(open(in_proc("mem").c_str(), O_RDONLY | O_CLOEXEC)) {}

  void log_to(FileWatch& watch) const {
    if (!memory_) {
      if (errno == EACCES || errno == EPERM) watch.note(FileUse::unseen);
      return;
    }
    if (call_.data.nr == SCMP_SYS(pwrite64)) {
      std::error_code unknown;
      const int descriptor = static_cast<int>(call_.data.args[0]);
      const Path file = read_symlink(in_proc(fmt::format("fd/{}", descriptor)), unknown);
      if (is_regular_file(file, unknown)) watch.note(FileUse::write, file);
    }
    for (const PathArgument& argument : path_arguments) {
      if (argument.call != call_.data.nr) continue;
      const std::optional<FileUse> use = use_of(argument);
      const Path path = use ? path_of(argument) : Path();
      if (path.empty()) continue;
      if (argument.call == SCMP_SYS(execve) && is_privileged(path))
        watch.note(FileUse::privileged, path);
      watch.note(*use, path, static_cast<pid_t>(call_.pid));
    }
  }

 private:
  static bool is_privileged(const Path& program) {
    struct stat status {};
    return stat(program.c_str(), &status) == 0 &&
           ((status.st_mode & (S_ISUID | S_ISGID)) != 0 ||
            getxattr(program.c_str(), "security.capability", nullptr, 0) > 0);
  }

  [[nodiscard]] Path in_proc(std::string_view name) const {
    return fmt::format("/proc/{}/{}", call_.pid, name);
  }

  [[nodiscard]] bool fetch(std::uint64_t address, void* into, std::size_t size) const {
    return pread(memory_.get(), into, size, static_cast<off_t>(address)) > 0;
  }

  [[nodiscard]] std::optional<FileUse> use_of(const PathArgument& argument) const {
    if (argument.open_flags == PathArgument::none) return argument.use;
    std::uint64_t flags = call_.data.args[argument.open_flags];
    // This call's flags are the first field of a structure.
    if (argument.call == SCMP_SYS(openat2) && !fetch(flags, &flags, sizeof flags)) return {};
    if ((flags & (O_DIRECTORY | O_PATH)) != 0) return {};
    if ((flags & (O_WRONLY | O_TRUNC | O_APPEND | O_EXCL)) != 0) return FileUse::write;
    return (flags & (O_RDWR | O_CREAT)) != 0 ? FileUse::update : FileUse::read;
  }

  // Absolute, or empty if there is none.
  [[nodiscard]] Path path_of(const PathArgument& argument) const {
    std::array<char, PATH_MAX + 1> text{};
    if (!fetch(call_.data.args[argument.path], text.data(), PATH_MAX)) return {};
    if (text[0] == '/' || text[0] == '\0') return text.data();
    const int folder = argument.folder == working_folder
                           ? AT_FDCWD
                           : static_cast<int>(call_.data.args[argument.folder]);
    std::error_code error;
    const Path start =
        read_symlink(in_proc(folder == AT_FDCWD ? "cwd" : fmt::format("fd/{}", folder)), error);
    return start.is_absolute() ? start / text.data() : Path();
  }

  const seccomp_notif& call_;
  Descriptor memory_;
};

// The thread that answers another's paused calls, and does the work that must not be watched.
class ListeningThread {
 public:
  explicit ListeningThread(std::function<FileWatch*()> watch) : watch_(std::move(watch)) {
    // It is started first, since it would otherwise be under the filter too.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread([this] { serve(); }).detach();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    Descriptor listener = start_pausing_file_calls();
    if (listener) run([&] { listener_ = std::move(listener); });
  }

  [[nodiscard]] bool listens() const { return static_cast<bool>(listener_); }
  [[nodiscard]] bool is_of_this_process() const { return process_ == getpid(); }

  void run(const std::function<void()>& work) {
    std::packaged_task<void()> task(work);
    std::future<void> done = task.get_future();
    task_ = &task;
    eventfd_write(wake_.get(), 1);
    done.get();
  }

 private:
  [[noreturn]] void serve() {
    for (;;) {
      std::array<pollfd, 2> sources{{{listener_.get(), POLLIN}, {wake_.get(), POLLIN}}};
      poll(sources.data(), sources.size(), -1);
      if ((sources[0].revents & POLLIN) != 0) answer_file_call(listener_, watch_);
      if (eventfd_t count = 0; eventfd_read(wake_.get(), &count) == 0) {
        std::packaged_task<void()> task = std::move(*task_);
        task();
      }
    }
  }

  std::function<FileWatch*()> watch_;
  pid_t process_ = getpid();
  Descriptor wake_{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
  Descriptor listener_;
  std::atomic<std::packaged_task<void()>*> task_ = nullptr;
};

// It is never deleted, since the filter cannot be taken off.
ListeningThread* listening_thread = nullptr;

}  // namespace

FileWatch::FileWatch(FileLog& log, int command, OwnFiles own, bool sandboxed)
    : log_(log), command_(command), own_(std::move(own)), sandboxed_(sandboxed) {
  // Compiled before any fork, so that it is done once.
  pausing_filter();
}

void FileWatch::note(FileEvent::Kind kind, const Path& path, pid_t thread) {
  if (kind == FileUse::unseen || kind == FileUse::privileged)
    return log_.add({kind, command_, {}, path});
  const bool reads = kind == FileUse::read || kind == FileUse::update;
  // Writing a Python cache is not writing its source.
  if (!reads && (sandboxed_ || path.extension() == ".pyc")) return;
  const std::optional<Path> file = own_.find(path);
  if (!file) return;
  std::error_code unknown;
  // Even a reader of an SQLite database makes and removes a write-ahead log, but leaves it empty.
  if (kind == FileUse::remove && file->native().ends_with("-wal") && file_size(*file, unknown) == 0)
    return;
  std::optional<FileVersion> version;
  if (sandboxed_) {
    if (!is_regular_file(*file, unknown)) return;
    version = log_.version_of(fmt::format("/proc/{}/root{}", thread, file->native()));
    if (!version) return;
  } else if (reads) {
    version = log_.version_of(*file);
  }
  log_.add({kind, command_, version ? std::optional(version->checksum) : std::nullopt, *file});
}

Descriptor start_pausing_file_calls() {
  std::vector<sock_filter>& filter = pausing_filter();
  if (filter.empty() || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return {};
  const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
  const auto install = [&](unsigned long flags) {
    // Without SPEC_ALLOW, some kernels slow all of a filtered program's code.
    flags |= SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
  };
  // From Linux 5.19, a signal need not interrupt a call that is being logged.
  constexpr unsigned long wait_killable_recv = 1UL << 5;
  const int listener = install(wait_killable_recv);
  return Descriptor(listener >= 0 ? listener : install(0));
}

void answer_file_call(const Descriptor& listener, const std::function<FileWatch*()>& watch) {
  seccomp_notif call{};
  if (ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
  if (FileWatch* target = watch()) PausedCall(call).log_to(*target);
  seccomp_notif_resp answer{.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
  ioctl(listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

bool watch_this_thread(const std::function<FileWatch*()>& watch) {
  if (listening_thread == nullptr) listening_thread = new ListeningThread(watch);
  return listening_thread->listens();
}

void run_unwatched(const std::function<void()>& work) {
  if (listening_thread == nullptr || !listening_thread->is_of_this_process()) return work();
  listening_thread->run(work);
}

}  // namespace agon
