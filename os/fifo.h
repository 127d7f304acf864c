#pragma once

#include <string>
#include <vector>

#include "os/files.h"

namespace agon {

// A named pipe through which other programs send lines. One that it makes is removed with it.
class Fifo {
 public:
  // Throws bad input if the path holds anything but a fifo that only this user can write to.
  explicit Fifo(Path path);
  Fifo(const Fifo&) = delete;
  ~Fifo();

  [[nodiscard]] const Path& path() const { return path_; }

  // The lines that are complete by now. It never waits. A line over `line_limit` bytes is
  // cut to one byte more, so that the caller can still tell that it was too long.
  std::vector<std::string> take_lines(std::size_t line_limit);

 private:
  Path path_;
  bool made_;
  Descriptor pipe_;
  std::string line_;
};

}  // namespace agon
