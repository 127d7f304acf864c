#pragma once

#include <string>

#include "os/fork.h"
#include "os/process.h"
#include "os/socket_pair.h"

// The calls on TCP sockets that the HTTP libraries do not make themselves.
namespace agon {

// Whether it is an IPv4 address, in digits, that begins with 127.
bool is_loopback_number(const std::string& host);

// Acknowledges what has come in. Linux would otherwise put that off for 40 ms.
void acknowledge_now(int socket);

// Lets a listener take a port whose old connections linger, but not one that another listens on.
void reuse_address(int socket);
// Lets as many connections wait to be accepted as the system allows.
void lengthen_backlog(int listener);
// The other end reads the end of the stream, and can still send.
void stop_sending(int socket);

// A free port, for another program to listen on. While this exists, no agon picks it again.
class ReservedPort {
 public:
  ReservedPort();
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = 0;
  Descriptor claim_;
};

// The way in to the loopback of a sandbox, which has a network of its own.
//
// A socket belongs for good to the network in which it was made. A process cannot enter a sandbox's
// network and come back, so a fork enters it, makes sockets there and passes them out. The sandbox
// gets no descriptor of this machine's network, and cannot see the fork.
class SandboxNetwork {
 public:
  explicit SandboxNetwork(const Process& sandbox);

  // A TCP socket, which the caller must close, or -1 while the sandbox is still being set up.
  // Throws an Error if the system forbids it.
  [[nodiscard]] int open_socket() const;

 private:
  SocketPair channel_;
  Fork inside_;
};

}  // namespace agon
