#pragma once

#include <optional>

#include "runtime/files.h"

// Writing files so that none is lost or half-written, and owning descriptors.
namespace agon {

// Lets a command refuse an output path before it does any work.
void require_new_file(const Path& path);

enum class IfExists { refuse, replace };
enum class Readers { usual, owner };

// A file under a temporary name, deleted unless it is published.
class DraftFile {
 public:
  explicit DraftFile(Path destination, IfExists if_exists = IfExists::refuse);
  DraftFile(const DraftFile&) = delete;
  ~DraftFile();

  [[nodiscard]] const Path& path() const { return path_; }
  void write(std::string_view bytes, Readers readers = Readers::usual) const;
  void publish() const;

 private:
  [[noreturn]] void fail() const;

  Path destination_;
  Path path_;
  IfExists if_exists_;
};

// The file appears whole or not at all.
void write_file(const Path& path, std::string_view bytes, IfExists if_exists = IfExists::refuse);

// False also if that cannot be found out.
[[nodiscard]] bool is_there(const Path& path);
[[nodiscard]] bool is_writable(const Path& path);
[[nodiscard]] bool is_executable(const Path& path);

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_ = -1;
};

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};

// No program inherits either end. Throws an Error if there are no descriptors left.
Pipe open_pipe();

// Blocks until all is written. Returns false, with errno set, if it cannot be.
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

// Up to `count` bytes from the start of a regular file. Empty if it is none, or cannot be read.
std::string start_of_file(const Path& path, std::size_t count);

[[nodiscard]] bool is_database(const Path& path);

// Opens a file that no other process holds this way, or returns nothing if one does. The lock is on
// the first byte, and the kernel frees it however the process ends.
std::optional<Descriptor> open_locked(const Path& path);

// Cuts a file at `offset` and appends another there. Returns false, with errno set, on failure.
[[nodiscard]] bool append_file_at(int descriptor, std::int64_t offset, const Path& other);

}  // namespace agon
