#include "games/battlesnake/serve/connection.h"

#include <algorithm>
#include <utility>

#include "games/battlesnake/serve/bot_worker.h"
#include "os/network.h"

namespace agon::battlesnake::serve {
namespace {

constexpr auto idle_time = std::chrono::seconds(120);
constexpr auto request_time = std::chrono::seconds(5);
constexpr auto drain_time = std::chrono::seconds(1);

}  // namespace

bool Connection::receive() {
  while (socket_ && !stopping_ && Clock::now() < deadline_) {
    pollfd source{socket_.get(), POLLIN};
    wait_for_any({&source, 1}, std::min<Duration>(deadline_ - Clock::now(), stop_time));
    if (source.revents == 0) continue;
    constexpr std::size_t block_bytes = 16'384;
    received_ = read_some(socket_.get(), block_bytes).value_or("");
    unread_ = received_;
    return !unread_.empty();
  }
  return false;
}

bool Connection::await_request() {
  deadline_ = Clock::now() + idle_time;
  if (stopping_ || (unread_.empty() && !receive())) return false;
  deadline_ = Clock::now() + request_time;
  bytes_left_ = request_bytes_;
  return true;
}

ssize_t Connection::read(char* bytes, std::size_t size) {
  if (bytes_left_ == 0) return -1;
  if (unread_.empty()) {
    // The client may be waiting for "100 Continue", or for its headers to be acknowledged.
    acknowledge_now(socket_.get());
    if (!flush() || !receive()) return -1;
  }
  const std::size_t count = unread_.copy(bytes, std::min(size, bytes_left_));
  unread_.remove_prefix(count);
  bytes_left_ -= count;
  return static_cast<ssize_t>(count);
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
  unsent_.append(bytes, size);
  return static_cast<ssize_t>(size);
}

bool Connection::flush() { return write_all(socket_.get(), std::exchange(unsent_, {})); }

void Connection::drain() {
  stop_sending(socket_.get());
  deadline_ = Clock::now() + drain_time;
  while (receive()) continue;
}

}  // namespace agon::battlesnake::serve
