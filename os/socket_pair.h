#pragma once

#include "os/files.h"

namespace agon {

// Two connected Unix sockets, which block, for talking to a fork.
struct SocketPair {
  // Throws an Error if there are no descriptors left.
  SocketPair();

  Descriptor first;
  Descriptor second;
};

// Sends one byte, and with it a copy of the descriptor unless that is empty.
[[nodiscard]] bool send_descriptor(int socket, const Descriptor& descriptor, char byte = 0);

// Leaves `byte` as it is if the other end has gone.
Descriptor receive_descriptor(int socket, char& byte);

}  // namespace agon
