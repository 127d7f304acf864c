#include "os/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <fstream>

#include "runtime/error.h"

namespace agon {

void require_new_file(const Path& path) {
  std::error_code unknown;
  if (exists(symlink_status(path, unknown))) {
    throw bad_input("{} already exists. Choose another name, or delete it first.", path.string());
  }
  if (path.has_parent_path() && !is_directory(path.parent_path(), unknown)) {
    throw bad_input("cannot write {}: there is no folder {}. Create it first.", path.string(),
                    path.parent_path().string());
  }
}

DraftFile::DraftFile(Path destination, IfExists if_exists)
    : destination_(std::move(destination)),
      path_(fmt::format("{}.{}.part", destination_.string(), getpid())),
      if_exists_(if_exists) {
  if (if_exists == IfExists::refuse) require_new_file(destination_);
}

DraftFile::~DraftFile() { unlink(path_.c_str()); }

void DraftFile::write(std::string_view bytes, Readers readers) const {
  const mode_t mode = readers == Readers::owner ? 0600 : 0666;
  const Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
  if (!file || !write_all(file.get(), bytes)) fail();
}

void DraftFile::publish() const {
  // Otherwise a power cut could leave the name on an empty file. Not every file system can sync.
  const Descriptor file(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file || (fsync(file.get()) != 0 && errno != EINVAL)) fail();
  if (if_exists_ == IfExists::refuse) {
    // Unlike rename, link fails if another program took the name meanwhile.
    if (link(path_.c_str(), destination_.c_str()) == 0) return;
    // Either that happened, or the file system has no hard links.
    require_new_file(destination_);
  }
  if (rename(path_.c_str(), destination_.c_str()) != 0) fail();
}

void DraftFile::fail() const {
  throw machine_failed("cannot write {}: {}.", destination_.string(), std::strerror(errno));
}

void write_file(const Path& path, std::string_view bytes, IfExists if_exists) {
  const DraftFile draft(path, if_exists);
  draft.write(bytes);
  draft.publish();
}

bool is_there(const Path& path) {
  std::error_code unknown;
  return exists(path, unknown);
}

bool is_writable(const Path& path) { return access(path.c_str(), W_OK) == 0; }

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) == 0) return {Descriptor(ends[0]), Descriptor(ends[1])};
  throw machine_failed(
      "cannot open a pipe: {}. Raise the limit on open files (ulimit -n), or use fewer seats or "
      "jobs.",
      std::strerror(errno));
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

bool is_executable(const Path& path) { return access(path.c_str(), X_OK) == 0; }

std::string start_of_file(const Path& path, std::size_t count) {
  if (std::error_code unknown; !is_regular_file(path, unknown)) return {};
  std::string start(count, '\0');
  start.resize(
      std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  return start;
}

bool is_database(const Path& path) { return start_of_file(path, 6) == "SQLite"; }

std::optional<Descriptor> open_locked(const Path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));
  if (!file)
    throw bad_input("cannot write {}: {}. Check its path.", path.string(), std::strerror(errno));
  struct flock first_byte {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = 0, .l_len = 1
  };
  if (fcntl(file.get(), F_OFD_SETLK, &first_byte) == 0) return file;
  if (errno == EAGAIN || errno == EACCES) return std::nullopt;
  throw machine_failed("cannot lock {}: {}. Keep it on a file system with locks.", path.string(),
                       std::strerror(errno));
}

bool append_file_at(int descriptor, std::int64_t offset, const Path& other) {
  const Descriptor source(open(other.c_str(), O_RDONLY | O_CLOEXEC));
  if (!source || ftruncate(descriptor, offset) != 0 || lseek(descriptor, offset, SEEK_SET) < 0)
    return false;
  std::array<char, 1 << 17> block;
  while (const ssize_t count = read(source.get(), block.data(), block.size())) {
    if (count < 0 || !write_all(descriptor, {block.data(), static_cast<std::size_t>(count)}))
      return false;
  }
  return true;
}

}  // namespace agon
