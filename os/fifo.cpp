#include "os/fifo.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <utility>

#include "os/files.h"
#include "os/waiting.h"
#include "runtime/error.h"

namespace agon {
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

std::vector<std::string> Fifo::take_lines(std::size_t line_limit) {
  // One read a call, so that a flood cannot hold up the game.
  const std::optional<std::string> bytes = read_some(pipe_.get(), 4096);
  std::vector<std::string> lines;
  // A writer that has gone has ended its last line.
  if (!bytes && !line_.empty()) lines.push_back(std::exchange(line_, {}));
  for (const char byte : bytes.value_or("")) {
    if (byte == '\n') {
      lines.push_back(std::exchange(line_, {}));
    } else if (byte != '\r' && line_.size() <= line_limit) {
      line_ += byte;
    }
  }
  return lines;
}

}  // namespace agon
