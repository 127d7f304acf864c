#include "os/file_log.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <cstring>

#include "os/files.h"
#include "os/shared_memory.h"
#include "runtime/checksum.h"
#include "runtime/error.h"

namespace agon {
namespace {

struct EventHeader {
  FileEvent::Kind kind;
  int command;
  std::optional<std::uint64_t> checksum;
  std::size_t path_size;
};

class SharedLock {
 public:
  explicit SharedLock(pthread_mutex_t& mutex) : mutex_(mutex) {
    // A holder that was killed has left nothing half done, since it publishes last.
    if (pthread_mutex_lock(&mutex_) == EOWNERDEAD) pthread_mutex_consistent(&mutex_);
  }
  SharedLock(const SharedLock&) = delete;
  ~SharedLock() { pthread_mutex_unlock(&mutex_); }

 private:
  pthread_mutex_t& mutex_;
};

std::uint64_t stamp_of(const struct stat& status) {
  const std::array<std::int64_t, 7> parts{static_cast<std::int64_t>(status.st_dev),
                                          static_cast<std::int64_t>(status.st_ino),
                                          status.st_size,
                                          status.st_mtim.tv_sec,
                                          status.st_mtim.tv_nsec,
                                          status.st_ctim.tv_sec,
                                          status.st_ctim.tv_nsec};
  return checksum({reinterpret_cast<const char*>(parts.data()), sizeof parts});
}

// File times move in steps, so a file that has just been written can change and keep its stamp.
bool is_just_written(const struct stat& status) {
  using namespace std::chrono;
  const auto [whole, fraction] = status.st_ctim;
  const auto age = system_clock::now().time_since_epoch() - seconds(whole) - nanoseconds(fraction);
  return abs(age) < (fraction == 0 ? 2000ms : 20ms);
}

std::optional<std::uint64_t> checksum_of_file(const Path& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  // Stored checksums depend on the size of a block.
  std::string block(mebibyte / 16, '\0');
  for (std::uint64_t sum = 0;;) {
    std::size_t size = 0;
    for (ssize_t count = 1; count > 0 && size < block.size(); size += count) {
      count = TEMP_FAILURE_RETRY(read(file.get(), &block[size], block.size() - size));
      if (count < 0) return std::nullopt;
    }
    sum = checksum({block.data(), size}, sum);
    if (size < block.size()) return sum;
  }
}

}  // namespace

// The arrays start as the zero pages of a new mapping, and take memory only where they are used.
struct FileLog::Shared : SharedWithForks<Shared> {
  struct Known {
    std::uint64_t checksum;
    std::uint64_t stamp_xor_checksum;  // so that half an entry matches no stamp
  };

  pthread_mutex_t mutex;
  std::atomic<std::size_t> size = 0;
  bool overflowed = false;
  std::array<char, 32 * mebibyte> events;
  std::array<Known, 1 << 18> known;
};

FileLog::FileLog() : shared_(std::make_unique_for_overwrite<Shared>()) {
  init_shared_mutex(shared_->mutex);
}

FileLog::~FileLog() = default;

void FileLog::add(const FileEvent& event) {
  const std::string& path = event.path.native();
  const EventHeader header{event.kind, event.command, event.checksum, path.size()};
  const SharedLock lock(shared_->mutex);
  const std::size_t end = shared_->size + sizeof header + path.size();
  if (end > shared_->events.size()) {
    shared_->overflowed = true;
    return;
  }
  char* const place = &shared_->events[shared_->size];
  std::memcpy(place, &header, sizeof header);
  path.copy(place + sizeof header, path.size());
  shared_->size = end;
}

std::vector<FileEvent> FileLog::take() {
  if (shared_->size == 0) return {};
  std::string bytes;
  {
    const SharedLock lock(shared_->mutex);
    if (shared_->overflowed)
      throw machine_failed("files were opened faster than they could be checked. Lower --jobs.");
    bytes.assign(shared_->events.data(), shared_->size.exchange(0));
  }
  std::vector<FileEvent> events;
  for (std::string_view rest = bytes; !rest.empty();) {
    EventHeader header{};
    std::memcpy(&header, rest.data(), sizeof header);
    events.push_back({header.kind, header.command, header.checksum,
                      rest.substr(sizeof header, header.path_size)});
    rest.remove_prefix(sizeof header + header.path_size);
  }
  return events;
}

std::optional<FileVersion> FileLog::version_of(const Path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const std::uint64_t stamp = stamp_of(status);
  Shared::Known& known = shared_->known[stamp % shared_->known.size()];
  {
    const SharedLock lock(shared_->mutex);
    if ((known.stamp_xor_checksum ^ known.checksum) == stamp) return {{known.checksum, stamp}};
  }
  const bool lasting = !is_just_written(status);
  const std::optional<std::uint64_t> sum = checksum_of_file(file);
  if (!sum) return std::nullopt;
  if (lasting && stat(file.c_str(), &status) == 0 && stamp_of(status) == stamp) {
    const SharedLock lock(shared_->mutex);
    known = {*sum, stamp ^ *sum};
  }
  return {{*sum, stamp}};
}

}  // namespace agon
