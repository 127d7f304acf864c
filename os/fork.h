#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

#include "os/files.h"

namespace agon {

// A fork of this process that reports through a pipe. It holds none of the parent's other
// descriptors, prints only to standard error, and never outlives the parent or this object.
class Fork {
 public:
  // `input` becomes its standard input.
  explicit Fork(const std::function<void(int report)>& work, int input = 0);
  Fork(const Fork&) = delete;
  ~Fork();

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] int reports() const { return reports_.get(); }

  // Lets it report this much while the parent is busy.
  void buffer_reports(int bytes) const;
  // Appends what has been reported since, without waiting. Returns whether there was anything.
  bool read_reports(std::string& into) const;

  void kill() const;
  // Returns once the process stands still, or has ended.
  void suspend() const;
  void resume() const;
  // Whether it has ended. Its pipe is no sign of that, since its own forks may hold it open.
  bool ended();
  // Waits, and returns the status as waitpid gives it.
  int wait();

 private:
  pid_t id_ = -1;
  Descriptor reports_;
  std::optional<int> status_;
};

// "exited with status 1", "was killed by signal 11 (Segmentation fault)".
std::string describe_exit(int status);
// The same from a shell's $?, which adds 128 to the number of a signal.
std::string describe_shell_exit(int code);
// The status of a program, from that of a shell or a sandbox that passed its ending on in that way.
int status_behind_shell(int status);

}  // namespace agon
