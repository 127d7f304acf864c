#include "os/socket_pair.h"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "runtime/error.h"

namespace agon {
namespace {

struct DescriptorMessage : msghdr {
  iovec data;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};

  explicit DescriptorMessage(char& byte) : msghdr{}, data{&byte, 1} {
    msg_iov = &data;
    msg_iovlen = 1;
    msg_control = control.data();
    msg_controllen = control.size();
  }
};

}  // namespace

SocketPair::SocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw machine_failed("cannot open a socket: {}. Raise the limit on open files (ulimit -n).",
                         std::strerror(errno));
  }
  first = Descriptor(ends[0]);
  second = Descriptor(ends[1]);
}

bool send_descriptor(int socket, const Descriptor& descriptor, char byte) {
  DescriptorMessage message(byte);
  cmsghdr* const header = CMSG_FIRSTHDR(&message);
  header->cmsg_len = CMSG_LEN(sizeof(int));
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  const int number = descriptor.get();
  std::memcpy(CMSG_DATA(header), &number, sizeof number);
  if (!descriptor) message.msg_controllen = 0;
  return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) > 0;
}

Descriptor receive_descriptor(int socket, char& byte) {
  DescriptorMessage message(byte);
  int number = -1;
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &message, MSG_CMSG_CLOEXEC)) > 0) {
    if (const cmsghdr* header = CMSG_FIRSTHDR(&message))
      std::memcpy(&number, CMSG_DATA(header), sizeof number);
  }
  return Descriptor(number);
}

}  // namespace agon
