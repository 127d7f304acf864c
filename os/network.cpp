#include "os/network.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/nsfs.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

#include "os/bubblewrap.h"
#include "runtime/error.h"

namespace agon {
namespace {

void switch_on(int socket, int level, int option) {
  const int on = 1;
  setsockopt(socket, level, option, &on, sizeof on);
}

Descriptor new_socket(int family) {
  return Descriptor(socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0));
}

int unused_port() {
  const Descriptor probe = new_socket(AF_INET);
  sockaddr_in address{.sin_family = AF_INET};
  socklen_t size = sizeof address;
  auto* const general = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.get(), general, size) != 0 || getsockname(probe.get(), general, &size) != 0)
    throw machine_failed("cannot find a free port: {}. Lower --jobs.", std::strerror(errno));
  return ntohs(address.sin_port);
}

// Returns 0 once it is inside, EAGAIN if there is no sandbox yet, and otherwise an errno.
int enter_network_of(const Process& sandbox) {
  for (const pid_t process : sandbox.usage().processes) {
    const std::string path = fmt::format("/proc/{}/ns/net", process);
    const Descriptor network(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    std::error_code error;
    if (!network || std::filesystem::equivalent(path, "/proc/self/ns/net", error) || error)
      continue;
    // Whoever made a user namespace has the power to enter its network once inside it.
    const Descriptor owner(ioctl(network.get(), NS_GET_USERNS));
    const bool entered =
        owner && setns(owner.get(), CLONE_NEWUSER) == 0 && setns(network.get(), CLONE_NEWNET) == 0;
    return entered ? 0 : errno;
  }
  return EAGAIN;
}

// Answers each byte on standard input with a socket, or with an errno.
void pass_out_sockets(const Process& sandbox) {
  int error = EAGAIN;
  if (const std::optional<uid_t> id = sandbox_user()) {
    if (setgroups(0, nullptr) != 0 || setgid(*id) != 0 || setuid(*id) != 0) error = errno;
  }
  for (char request = 0; read(STDIN_FILENO, &request, 1) == 1;) {
    if (error == EAGAIN) error = enter_network_of(sandbox);
    const Descriptor made = error == 0 ? new_socket(AF_INET) : Descriptor();
    const int reason = error == 0 && !made ? errno : error;
    if (!send_descriptor(STDIN_FILENO, made, static_cast<char>(reason))) return;
  }
}

}  // namespace

bool is_loopback_number(const std::string& host) {
  in_addr number{};
  return host.starts_with("127.") && inet_pton(AF_INET, host.c_str(), &number) == 1;
}

void acknowledge_now(int socket) { switch_on(socket, IPPROTO_TCP, TCP_QUICKACK); }
void reuse_address(int socket) { switch_on(socket, SOL_SOCKET, SO_REUSEADDR); }
void lengthen_backlog(int listener) { listen(listener, SOMAXCONN); }
void stop_sending(int socket) { shutdown(socket, SHUT_WR); }

// Holding the port itself would keep the program from it. So what is held is a name for it among
// the abstract Unix sockets, which go with a network as ports do, and are freed however agon ends.
ReservedPort::ReservedPort() {
  constexpr int tries = 100;
  for (int count = 0; count < tries; ++count) {
    number_ = unused_port();
    claim_ = new_socket(AF_UNIX);
    sockaddr_un name{.sun_family = AF_UNIX};
    fmt::format_to(&name.sun_path[1], "agon-port-{}", number_);
    if (bind(claim_.get(), reinterpret_cast<sockaddr*>(&name), sizeof name) == 0) return;
  }
  throw machine_failed("cannot reserve a port: {}. Lower --jobs.", std::strerror(errno));
}

SandboxNetwork::SandboxNetwork(const Process& sandbox)
    : inside_([&](int /*report*/) { pass_out_sockets(sandbox); }, channel_.second.get()) {
  channel_.second = Descriptor();
}

int SandboxNetwork::open_socket() const {
  char error = EPIPE;
  Descriptor made;
  if (write_all(channel_.first.get(), "?")) made = receive_descriptor(channel_.first.get(), error);
  if (made) return fcntl(made.get(), F_DUPFD_CLOEXEC, 0);
  if (error == EAGAIN) return -1;
  throw machine_failed(
      "cannot reach a server in the sandbox: {}. agon must be allowed to call setns, and to open "
      "more files (ulimit -n).",
      std::strerror(error == 0 ? EMFILE : error));
}

}  // namespace agon
