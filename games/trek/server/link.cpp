#include "games/trek/server/link.h"

#include "os/local_socket.h"
#include "os/waiting.h"

namespace agon::shared_trek {

void Link::send(const Message& message) {
  append_message(unsent_, message);
  flush();
}

bool Link::flush() {
  if (unsent_.empty()) return true;
  // If the other end has gone, `read` finds that out, after its last words.
  unsent_.erase(0, send_some(descriptor(), unsent_));
  return unsent_.empty();
}

std::size_t Link::read() {
  const std::optional<std::string> block = read_some(descriptor(), 4096);
  if (!block) {
    close();
    return 0;
  }
  unread_ += *block;
  return block->size();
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

}  // namespace agon::shared_trek
