#include "os/syscall_filter.h"

#include <netinet/in.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <array>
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

// Some families, such as a virtual machine's sockets to its host, ignore network namespaces.
void limit_sockets(void* filter, bool loopback) {
  const auto refuse = [&](int call, int error, scmp_arg_cmp condition) {
    require_success(seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(error), call, 1, &condition));
  };
  refuse(SCMP_SYS(socketpair), EAFNOSUPPORT, {0, SCMP_CMP_NE, AF_UNIX});
  if (!loopback) return refuse(SCMP_SYS(socket), EAFNOSUPPORT, {0, SCMP_CMP_NE, AF_UNIX});
  refuse(SCMP_SYS(socket), EAFNOSUPPORT, {0, SCMP_CMP_GT, AF_INET6});
  for (scmp_datum_t family = AF_INET + 1; family < AF_INET6; ++family)
    refuse(SCMP_SYS(socket), EAFNOSUPPORT, {0, SCMP_CMP_EQ, family});
  refuse(SCMP_SYS(socket), EPROTONOSUPPORT, {2, SCMP_CMP_GT, IPPROTO_UDP});
}

std::string compile_filter(bool loopback) {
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
  limit_sockets(filter.get(), loopback);

  const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
  require_success(file ? seccomp_export_bpf(filter.get(), file.get()) : -errno);
  return read_bytes(fmt::format("/proc/self/fd/{}", file.get()), "a filter", mebibyte);
}

}  // namespace

const std::string& syscall_filter(bool loopback) {
  static std::array<std::string, 2> programs;
  std::string& program = programs[loopback ? 1 : 0];
  if (program.empty()) program = compile_filter(loopback);
  return program;
}

}  // namespace agon
