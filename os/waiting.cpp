#include "os/waiting.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>

#include "os/files.h"
#include "runtime/error.h"

namespace agon {

void wait_for_any(std::span<pollfd> sources, Duration patience) {
  const auto [seconds, rest] = std::lldiv(std::max(patience, Duration{}).count(), 1'000'000'000);
  const timespec timeout{seconds, rest};
  if (ppoll(sources.data(), sources.size(), &timeout, nullptr) >= 0 || errno == EINTR) return;
  throw machine_failed("cannot wait for input: {}.", std::strerror(errno));
}

std::optional<std::string> read_some(int descriptor, std::size_t most) {
  std::string bytes(most, '\0');
  const ssize_t count = ::read(descriptor, bytes.data(), most);
  if (count == 0 || (count < 0 && errno != EAGAIN)) return std::nullopt;
  bytes.resize(std::max<ssize_t>(count, 0));
  return bytes;
}

std::string_view read_ready(Descriptor& pipe) {
  thread_local std::array<char, 65'536> block;
  if (!pipe) return {};
  const ssize_t count = ::read(pipe.get(), block.data(), block.size());
  if (count == 0) pipe = Descriptor();
  return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

std::string_view write_ready(const Descriptor& pipe, std::string_view bytes) {
  const ssize_t count = write(pipe.get(), bytes.data(), bytes.size());
  if (count < 0 && errno == EPIPE) return {};
  return bytes.substr(std::max<ssize_t>(count, 0));
}

std::size_t unread_bytes(const Descriptor& pipe) {
  int count = 0;
  ioctl(pipe.get(), FIONREAD, &count);
  return count;
}

}  // namespace agon
