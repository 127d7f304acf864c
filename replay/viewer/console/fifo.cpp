#include "replay/viewer/console/fifo.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <utility>

#include "os/files.h"
#include "replay/viewer/console/registry.h"
#include "runtime/error.h"

namespace agon::viewer {
namespace {

bool is_private_fifo(const struct stat& file) {
  return S_ISFIFO(file.st_mode) && file.st_uid == geteuid() && (file.st_mode & S_IWOTH) == 0;
}

}  // namespace

Fifo::Fifo(Path path) : path_(std::move(path)), made_(mkfifo(path_.c_str(), 0600) == 0) {
  if (!made_ && errno != EEXIST) {
    throw bad_input("cannot make the fifo {}: {}. Give a path in a folder that you can write to.",
                    path_.string(), std::strerror(errno));
  }
  // Looked at before it is opened, which could wake a device, and again in case it was swapped.
  struct stat file {};
  if (lstat(path_.c_str(), &file) == 0 && is_private_fifo(file)) {
    pipe_ = Descriptor(open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC));
  }
  if (!pipe_ || fstat(pipe_.get(), &file) != 0 || !is_private_fifo(file)) {
    throw bad_input(
        "{} is not a fifo of your own, or anyone can write to it. Give a path that is not in use.",
        path_.string());
  }
}

Fifo::~Fifo() {
  if (made_) unlink(path_.c_str());
}

std::vector<std::string> Fifo::take_lines() {
  // One read a call, so that a flood cannot hold up the game.
  std::array<char, 4096> bytes;
  const ssize_t count = read(pipe_.get(), bytes.data(), bytes.size());
  std::vector<std::string> lines;
  // A writer that has gone has ended its last line.
  if (count == 0 && !line_.empty()) lines.push_back(std::exchange(line_, {}));
  for (const char byte : std::string_view(bytes.data(), std::max<ssize_t>(count, 0))) {
    if (byte == '\n') {
      lines.push_back(std::exchange(line_, {}));
    } else if (byte != '\r' && line_.size() <= line_limit) {
      line_ += byte;
    }
  }
  return lines;
}

}  // namespace agon::viewer
