#include "os/shared_places.h"

#include <algorithm>
#include <cerrno>
#include <ctime>

namespace agon {
namespace {

// The mutexes guard no data, so one whose owner died is as good as any.
SharedPlaces::Place place_if_locked(pthread_mutex_t& mutex, int locking_result) {
  if (locking_result == EOWNERDEAD) locking_result = pthread_mutex_consistent(&mutex);
  return SharedPlaces::Place(locking_result == 0 ? &mutex : nullptr);
}

int lock_within_a_moment(pthread_mutex_t& mutex) {
  constexpr long second_ns = 1'000'000'000;
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const long nanoseconds = now.tv_nsec + second_ns / 200;
  const timespec until{now.tv_sec + nanoseconds / second_ns, nanoseconds % second_ns};
  return pthread_mutex_timedlock(&mutex, &until);
}

}  // namespace

SharedPlaces::SharedPlaces(int places)
    : memory_((1 + places) * sizeof(pthread_mutex_t)),
      mutexes_(reinterpret_cast<pthread_mutex_t*>(memory_.data()), 1 + places) {
  std::ranges::for_each(mutexes_, init_shared_mutex);
}

SharedPlaces::Place SharedPlaces::take() {
  // Without a queue, a process that has just left its place would take it again before the others
  // wake.
  const Place head_of_queue = place_if_locked(mutexes_[0], pthread_mutex_lock(mutexes_.data()));
  const std::span places = mutexes_.subspan(1);
  while (true) {
    for (pthread_mutex_t& mutex : places) {
      if (Place place = place_if_locked(mutex, pthread_mutex_trylock(&mutex))) return place;
    }
    if (Place place = place_if_locked(places[0], lock_within_a_moment(places[0]))) return place;
  }
}

}  // namespace agon
