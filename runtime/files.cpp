#include "runtime/files.h"

#include <fcntl.h>
#include <simdjson.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {

std::string read_bytes(const Path& path, std::string_view what, std::size_t limit) {
  const auto unreadable = [&] {
    return bad_input("cannot read {}: {}. Give the path of {}.", path.string(),
                     std::strerror(errno), what);
  };
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat facts {};
  if (!file || fstat(file.get(), &facts) != 0) throw unreadable();
  if (S_ISBLK(facts.st_mode) || (S_ISCHR(facts.st_mode) && isatty(file.get()) == 0))
    throw bad_input("{} is a device. Give the path of {}.", path.string(), what);
  const auto require_fits = [&](std::size_t size) {
    if (size <= limit) return;
    throw bad_input("{} is too large for {}: the limit is {}.", path.string(), what,
                    counted(static_cast<std::int64_t>(limit), "byte", "bytes"));
  };
  const std::size_t known_size = S_ISREG(facts.st_mode) ? facts.st_size : 0;
  require_fits(known_size);
  std::string bytes;
  bytes.reserve(known_size);
  std::array<char, 65536> block;
  while (const ssize_t count = read(file.get(), block.data(), block.size())) {
    if (count < 0) throw unreadable();
    require_fits(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  return bytes;
}

std::string read_text(const Path& path, std::string_view what, std::size_t limit) {
  std::string text(without_byte_order_mark(read_bytes(path, what, limit)));
  if (!simdjson::validate_utf8(text) || text.find('\0') != std::string::npos) {
    throw bad_input("{} is not UTF-8 text. Expected {}, saved as UTF-8 and not compressed.",
                    path.string(), what);
  }
  if (trimmed(text).empty()) throw bad_input("{} is empty. Expected {}.", path.string(), what);
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  std::erase(text, '\r');
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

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

void DraftFile::write(std::string_view bytes) const {
  const Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), bytes)) fail();
}

void DraftFile::publish() const {
  // Unlike rename, link fails if another program took the name meanwhile.
  const auto put_in_place = if_exists_ == IfExists::refuse ? link : rename;
  if (put_in_place(path_.c_str(), destination_.c_str()) == 0) return;
  if (errno == EEXIST) require_new_file(destination_);
  fail();
}

void DraftFile::fail() const {
  throw machine_failed("cannot write {}: {}.", destination_.string(), std::strerror(errno));
}

void write_file(const Path& path, std::string_view bytes, IfExists if_exists) {
  const DraftFile draft(path, if_exists);
  draft.write(bytes);
  draft.publish();
}

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

}  // namespace agon
