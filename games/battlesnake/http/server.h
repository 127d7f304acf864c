#pragma once

#include <pthread.h>

#include <memory>
#include <span>
#include <string>

#include "games/battlesnake/http/address.h"

namespace agon::battlesnake::http {

// Makes the jobs of a run take turns at one host and port, so that no request waits at the server
// behind another job's. It lives in memory that forks share, and a job that is killed frees its
// place.
class Server {
 public:
  struct Leave {
    void operator()(pthread_mutex_t* place) const { pthread_mutex_unlock(place); }
  };
  using Place = std::unique_ptr<pthread_mutex_t, Leave>;

  // All open bots with the same server get the same object.
  static std::shared_ptr<Server> at(const Address& address, int places);

  Server(const Address& address, int places);
  Server(const Server&) = delete;
  ~Server();

  // Waits for as long as it takes.
  [[nodiscard]] Place take_place();

  // Whether bots reach it under several host names, which cannot share a connection.
  [[nodiscard]] bool has_aliases() const { return has_aliases_; }

 private:
  std::span<pthread_mutex_t> mutexes_;  // the queue's, then one for each place
  std::string origin_;
  bool has_aliases_ = false;
};

}  // namespace agon::battlesnake::http
