#pragma once

#include "os/files.h"

namespace agon {

// Lets processes work side by side, except while one needs to be alone. Each makes its own
// ProcessLock on the same folder. A process that dies lets go.
class ProcessLock {
 public:
  enum class Mode { shared, alone };

  class Hold {
   public:
    // Waits for its turn. Those that come later wait behind one that is to be alone.
    Hold(const ProcessLock& lock, Mode mode);
    Hold(const Hold&) = delete;
    ~Hold();

   private:
    const ProcessLock& lock_;
  };

  explicit ProcessLock(const Path& folder);

 private:
  Descriptor queue_;
  Descriptor room_;
};

}  // namespace agon
