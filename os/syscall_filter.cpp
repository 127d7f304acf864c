#include "os/syscall_filter.h"

#include <seccomp.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <cstring>
#include <memory>

#include "os/files.h"
#include "runtime/error.h"

namespace agon {
namespace {

// They fail as if the kernel lacked them, which runtimes know how to work around.
constexpr auto absent_calls = {
    // These hold memory that no process has resident.
    "memfd_create", "memfd_secret", "shmget", "msgget", "semget", "mq_open",
    // These reach into other processes, or out of the sandbox.
    "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_getfd", "add_key", "keyctl",
    "request_key", "syslog", "unshare", "setns", "mount", "umount2", "pivot_root", "chroot",
    "open_tree", "move_mount", "fsopen", "fspick", "fsmount", "mount_setattr", "open_by_handle_at",
    // These are large parts of the kernel that no bot needs.
    "bpf", "perf_event_open", "userfaultfd", "io_uring_setup", "io_uring_enter",
    "io_uring_register", "modify_ldt",
    // This takes disk space faster than a build is watched.
    "fallocate"};

void require_success(int result) {
  if (result >= 0) return;
  throw machine_failed("cannot make the sandbox's filter: {}.", std::strerror(-result));
}

std::string compile_filter() {
  // Calls of another architecture kill the thread.
  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  for (const char* name : absent_calls) {
    require_success(seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS),
                                     seccomp_syscall_resolve_name(name), 0));
  }
  // A shared mapping without a file keeps its pages when no process has them resident.
  constexpr int nameless_shared = MAP_SHARED | MAP_ANONYMOUS;
  const scmp_arg_cmp is_nameless_shared{3, SCMP_CMP_MASKED_EQ, nameless_shared, nameless_shared};
  require_success(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EPERM), SCMP_SYS(mmap), 1,
                                         &is_nameless_shared));
  // A bot stays on its worker's core.
  require_success(
      seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(EPERM), SCMP_SYS(sched_setaffinity), 0));
  // Some families, such as a virtual machine's sockets to its host, ignore network namespaces.
  const scmp_arg_cmp not_local{0, SCMP_CMP_NE, AF_UNIX};
  for (const int call : {SCMP_SYS(socket), SCMP_SYS(socketpair)}) {
    require_success(
        seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EAFNOSUPPORT), call, 1, &not_local));
  }

  const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
  require_success(file ? seccomp_export_bpf(filter.get(), file.get()) : -errno);
  return read_bytes(fmt::format("/proc/self/fd/{}", file.get()), "a filter", mebibyte);
}

}  // namespace

const std::string& syscall_filter() {
  static const std::string program = compile_filter();
  return program;
}

}  // namespace agon
