#pragma once

#include <optional>

#include "games/trek/server/messages.h"
#include "os/files.h"

namespace agon::shared_trek {

// One end of a connection between the master and a client. It turns the stream of bytes into whole
// messages, and keeps what is half sent or half received, so that no call has to block.
class Link {
 public:
  // `limit` is the size of the largest message that the other end may send.
  Link(Descriptor socket, std::size_t limit) : socket_(std::move(socket)), limit_(limit) {}

  [[nodiscard]] int descriptor() const { return socket_.get(); }
  // False once the other end has gone or has sent a bad message.
  [[nodiscard]] bool open() const { return open_; }
  [[nodiscard]] bool sent_rubbish() const { return sent_rubbish_; }
  void close() { open_ = false; }

  // What the socket does not take now is kept for `flush`.
  void send(const Message& message);
  // Returns whether all has been sent.
  bool flush();

  // Takes in a block of what has arrived, and returns its size.
  std::size_t read();
  std::optional<Message> next_message();

 private:
  Descriptor socket_;
  std::size_t limit_;
  bool open_ = true;
  bool sent_rubbish_ = false;
  std::string unsent_;
  std::string unread_;
};

}  // namespace agon::shared_trek
