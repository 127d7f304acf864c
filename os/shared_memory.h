#pragma once

#include <sys/mman.h>

#include <new>

namespace agon {

// A T that derives from this and is made with `new` is one and the same in later forks.
template <class T>
struct SharedWithForks {
  static void* operator new(std::size_t size) {
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    return memory;
  }
  static void operator delete(void* memory) { munmap(memory, sizeof(T)); }
};

}  // namespace agon
