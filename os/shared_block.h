#pragma once

#include <semaphore.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <new>

namespace agon {

// Bytes that are one and the same in later forks. They start as zeros, at the start of a page.
class SharedBlock {
 public:
  explicit SharedBlock(std::size_t size)
      : size_(size),
        memory_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
    if (memory_ == MAP_FAILED) throw std::bad_alloc();
  }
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

}  // namespace agon
