#pragma once

#include <pthread.h>

#include <memory>
#include <span>

#include "os/shared_memory.h"

namespace agon {

// A number of places, which this process and its later forks take in turn. A process that is killed
// frees its place.
class SharedPlaces {
 public:
  struct Leave {
    void operator()(pthread_mutex_t* place) const { pthread_mutex_unlock(place); }
  };
  using Place = std::unique_ptr<pthread_mutex_t, Leave>;

  explicit SharedPlaces(int places);

  // Waits for as long as it takes.
  [[nodiscard]] Place take();

 private:
  SharedBlock memory_;
  std::span<pthread_mutex_t> mutexes_;  // the queue's, then one for each place
};

}  // namespace agon
