#include "os/shared_places.h"

#include <sys/mman.h>

#include <cerrno>
#include <ctime>
#include <new>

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

SharedPlaces::SharedPlaces(int places) {
  const std::size_t count = 1 + places;
  void* memory = mmap(nullptr, count * sizeof(pthread_mutex_t), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  mutexes_ = {static_cast<pthread_mutex_t*>(memory), count};
  pthread_mutexattr_t kind;
  pthread_mutexattr_init(&kind);
  pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
  for (pthread_mutex_t& mutex : mutexes_) pthread_mutex_init(&mutex, &kind);
  pthread_mutexattr_destroy(&kind);
}

SharedPlaces::~SharedPlaces() { munmap(mutexes_.data(), mutexes_.size_bytes()); }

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
