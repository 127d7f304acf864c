#include "os/local_socket.h"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cstring>

#include "runtime/error.h"

namespace agon {
namespace {

constexpr int socket_flags = SOCK_NONBLOCK | SOCK_CLOEXEC;

// Calls bind or connect on a new socket. Returns nothing, with errno set, if that fails.
Descriptor open_socket(const std::string& path, int (*attach)(int, const sockaddr*, socklen_t)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof address.sun_path - 1);
  Descriptor end(socket(AF_UNIX, SOCK_STREAM | socket_flags, 0));
  if (attach(end.get(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) return {};
  return end;
}

}  // namespace

LocalListener::LocalListener(const PrivateFolder& folder, const std::string& name)
    : path_(folder.short_path(name)) {
  unlink(path_.c_str());
  socket_ = open_socket(path_, bind);
  if (socket_) folder.share(name);
  if (!socket_ || listen(socket_.get(), SOMAXCONN) != 0) {
    throw machine_failed("cannot listen on {}: {}. Choose a folder on a local disk.",
                         (folder.path() / name).string(), std::strerror(errno));
  }
}

LocalListener::~LocalListener() { unlink(path_.c_str()); }

Descriptor LocalListener::accept() const {
  return Descriptor(accept4(socket_.get(), nullptr, nullptr, socket_flags));
}

Descriptor connect_to(const PrivateFolder& folder, const std::string& name) {
  return open_socket(folder.short_path(name), connect);
}

std::size_t send_some(int socket, std::string_view bytes) {
  return std::max<ssize_t>(send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL), 0);
}

}  // namespace agon
