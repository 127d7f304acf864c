#pragma once

#include <sys/types.h>

#include "os/command_line.h"
#include "os/files.h"

namespace agon {

// A program that shares this process's terminal, as a debugger must. It has no keeper and no
// limits, and ends with this object or this process.
class ForegroundProcess {
 public:
  // Its standard error is always this process's own. So are the other two, unless they are piped.
  enum class Streams { shared, piped };

  // Throws an Error if it cannot be started.
  ForegroundProcess(const CommandLine& command, Streams streams);
  ForegroundProcess(const ForegroundProcess&) = delete;
  ~ForegroundProcess();

  // Returns the status as waitpid gives it.
  int wait();

  // Neither ever blocks.
  Descriptor input;
  Descriptor output;

 private:
  pid_t id_ = 0;  // 0 once it has been waited for
};

}  // namespace agon
