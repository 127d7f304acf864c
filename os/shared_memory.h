#pragma once

#include <pthread.h>
#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <new>

// Memory that is one and the same in this process and its later forks.
namespace agon {

// The bytes start as zeros, at the start of a page.
inline void* map_shared(std::size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return memory;
}

// A T that derives from this and is made with `new` is shared.
template <class T>
struct SharedWithForks {
  static void* operator new(std::size_t size) { return map_shared(size); }
  static void operator delete(void* memory) { munmap(memory, sizeof(T)); }
};

// For bytes whose number is known only at run time.
class SharedBlock {
 public:
  explicit SharedBlock(std::size_t size) : size_(size), memory_(map_shared(size)) {}
  SharedBlock(const SharedBlock&) = delete;
  ~SharedBlock() { munmap(memory_, size_); }

  [[nodiscard]] std::byte* data() const { return static_cast<std::byte*>(memory_); }

 private:
  std::size_t size_;
  void* memory_;
};

// In shared memory, it lets one process wake another.
class Semaphore {
 public:
  Semaphore() { sem_init(&count_, /*pshared=*/1, 0); }
  void post() { sem_post(&count_); }
  void wait() { TEMP_FAILURE_RETRY(sem_wait(&count_)); }

 private:
  sem_t count_{};
};

// Sets up a mutex in shared memory. If its holder dies, the next to lock it gets EOWNERDEAD.
inline void init_shared_mutex(pthread_mutex_t& mutex) {
  pthread_mutexattr_t kind;
  pthread_mutexattr_init(&kind);
  pthread_mutexattr_setpshared(&kind, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&kind, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init(&mutex, &kind);
  pthread_mutexattr_destroy(&kind);
}

}  // namespace agon
