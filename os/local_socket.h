#pragma once

#include "os/private_folder.h"

// Unix sockets, which the mode of their folder keeps private. No call blocks.
namespace agon {

// It replaces any socket of its name, so hold a lock to be sure that the old one is stale. The
// folder must outlive it.
class LocalListener {
 public:
  LocalListener(const PrivateFolder& folder, const std::string& name);
  LocalListener(const LocalListener&) = delete;
  ~LocalListener();

  [[nodiscard]] int descriptor() const { return socket_.get(); }
  // Nothing if nobody is waiting.
  [[nodiscard]] Descriptor accept() const;

 private:
  std::string path_;
  Descriptor socket_;
};

// Nothing if nobody listens.
Descriptor connect_to(const PrivateFolder& folder, const std::string& name);

// Returns how many bytes the socket took: none if it is full or the other end has gone.
std::size_t send_some(int socket, std::string_view bytes);

}  // namespace agon
