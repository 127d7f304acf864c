#include "os/process_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

#include "runtime/error.h"

namespace agon {
namespace {

Descriptor open_lock_file(const Path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (!file) throw machine_failed("cannot make {}: {}.", path.string(), std::strerror(errno));
  return file;
}

void change_lock(const Descriptor& file, int operation) {
  TEMP_FAILURE_RETRY(flock(file.get(), operation));
}

}  // namespace

ProcessLock::ProcessLock(const Path& folder)
    : queue_(open_lock_file(folder / "queue")), room_(open_lock_file(folder / "room")) {}

ProcessLock::Hold::Hold(const ProcessLock& lock, Mode mode) : lock_(lock) {
  change_lock(lock.queue_, LOCK_EX);
  change_lock(lock.room_, mode == Mode::alone ? LOCK_EX : LOCK_SH);
  change_lock(lock.queue_, LOCK_UN);
}

ProcessLock::Hold::~Hold() { change_lock(lock_.room_, LOCK_UN); }

}  // namespace agon
