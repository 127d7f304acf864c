#pragma once

#include "games/trek/server/folder.h"
#include "games/trek/server/link.h"
#include "os/files.h"

// The lock and the socket in the run folder, by which players find their one master.
namespace agon::galaxy {

// Nothing if another process holds it. The kernel frees it however its holder ends.
Descriptor take_lock(const Folder& run);
bool is_locked(const Folder& run);

// The master's socket, which replaces a stale one. Only the holder of the lock may make it.
class Listener {
 public:
  explicit Listener(const Folder& run);
  Listener(const Listener&) = delete;
  ~Listener();

  [[nodiscard]] int descriptor() const { return socket_.get(); }
  [[nodiscard]] std::optional<Link> accept() const;

 private:
  std::string path_;
  Descriptor socket_;
};

// Nothing if nobody answers.
std::optional<Link> call_master(const Folder& run);

}  // namespace agon::galaxy
