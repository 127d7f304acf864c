#include "games/trek/server/rendezvous.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

#include "os/files.h"
#include "runtime/error.h"

namespace agon::galaxy {
namespace {

constexpr int socket_flags = SOCK_NONBLOCK | SOCK_CLOEXEC;

// Calls bind or connect on a new socket. Returns nothing, with errno set, if that fails.
Descriptor open_socket(const Folder& run, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  run.short_path(file::socket).copy(address.sun_path, sizeof address.sun_path - 1);
  Descriptor end(socket(AF_UNIX, SOCK_STREAM | socket_flags, 0));
  if (attach(end.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) return {};
  return end;
}

}  // namespace

Descriptor take_lock(const Folder& run) {
  Descriptor lock = run.open(file::lock, O_RDWR);
  const flock whole{.l_type = F_WRLCK};
  if (fcntl(lock.get(), F_OFD_SETLK, &whole) == 0) return lock;
  if (errno == EAGAIN) return {};
  throw machine_failed("cannot lock {}: {}. Choose a --run-dir on a local disk.",
                       (run.path() / file::lock).string(), std::strerror(errno));
}

bool is_locked(const Folder& run) {
  const Descriptor lock(open(run.short_path(file::lock).c_str(), O_RDONLY | O_CLOEXEC));
  flock whole{.l_type = F_WRLCK};
  return fcntl(lock.get(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

Listener::Listener(const Folder& run) : path_(run.short_path(file::socket)) {
  unlink(path_.c_str());
  socket_ = open_socket(run, bind);
  if (socket_) run.share(file::socket);
  if (!socket_ || listen(socket_.get(), SOMAXCONN) != 0) {
    throw machine_failed("cannot listen on {}: {}. Choose a --run-dir on a local disk.",
                         (run.path() / file::socket).string(), std::strerror(errno));
  }
}

Listener::~Listener() { unlink(path_.c_str()); }

std::optional<Link> Listener::accept() const {
  Descriptor end(accept4(socket_.get(), nullptr, nullptr, socket_flags));
  if (!end) return std::nullopt;
  return Link(std::move(end), client_message_limit);
}

std::optional<Link> call_master(const Folder& run) {
  Descriptor end = open_socket(run, connect);
  if (!end) return std::nullopt;
  return Link(std::move(end), master_message_limit);
}

}  // namespace agon::galaxy
