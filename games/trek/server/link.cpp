#include "games/trek/server/link.h"

#include <sys/socket.h>

#include <cerrno>

namespace agon::galaxy {

void Link::send(const Message& message) {
  append_message(unsent_, message);
  flush();
}

bool Link::flush() {
  if (unsent_.empty()) return true;
  // If the other end has gone, `read` finds that out, after its last words.
  const ssize_t count =
      ::send(descriptor(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count > 0) unsent_.erase(0, count);
  return unsent_.empty();
}

std::size_t Link::read() {
  std::array<char, 4096> block;
  const ssize_t count = recv(descriptor(), block.data(), block.size(), MSG_DONTWAIT);
  if (count == 0 || (count < 0 && errno != EAGAIN)) close();
  if (count <= 0) return 0;
  unread_.append(block.data(), count);
  return count;
}

std::optional<Message> Link::next_message() {
  if (unread_.empty()) return std::nullopt;
  const Parsed parsed = parse_message(unread_, limit_);
  if (parsed.status == Parsed::Status::bad) {
    sent_rubbish_ = true;
    close();
  }
  if (parsed.status != Parsed::Status::whole) return std::nullopt;
  unread_.erase(0, parsed.size);
  return parsed.message;
}

}  // namespace agon::galaxy
