// The program defines malloc and its kin, so every library's calls come here, and operator new's
// too. Each call is counted and handed on to the definition that it would have reached otherwise.
// A sanitizer's operator new does not call malloc, so there the sanitizer's own hook counts.
#include "os/allocations/count.h"

#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <new>

// Null unless the program runs under a sanitizer that has its own allocator.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak]] int __sanitizer_install_malloc_and_free_hooks(
    void (*on_malloc)(const volatile void*, std::size_t), void (*on_free)(const volatile void*));

namespace {

// The other models of thread-local storage may call malloc.
[[gnu::tls_model("initial-exec")]] thread_local std::int64_t allocations = 0;

bool is_sanitized() { return __sanitizer_install_malloc_and_free_hooks != nullptr; }

[[gnu::constructor]] void hook_sanitizer() {
  if (!is_sanitized()) return;
  __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void*, std::size_t) { ++allocations; }, [](const volatile void*) {});
}

// This runs before any constructor, so it looks the function up on first use.
template <auto& function>
auto count_and_call(const char* name, auto... arguments) {
  using Pointer = decltype(&function);
  static constinit std::atomic<Pointer> found = nullptr;
  Pointer next = found.load(std::memory_order_relaxed);
  if (next == nullptr) found = next = reinterpret_cast<Pointer>(dlsym(RTLD_NEXT, name));
  if (!is_sanitized()) ++allocations;
  return next(arguments...);
}

}  // namespace

// They are weak, so that a program can still link an allocator of its own.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {
[[gnu::weak]] void* malloc(std::size_t size) noexcept {
  return count_and_call<malloc>("malloc", size);
}
[[gnu::weak]] void* calloc(std::size_t count, std::size_t size) noexcept {
  return count_and_call<calloc>("calloc", count, size);
}
[[gnu::weak]] void* realloc(void* memory, std::size_t size) noexcept {
  return count_and_call<realloc>("realloc", memory, size);
}
[[gnu::weak]] void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return count_and_call<aligned_alloc>("aligned_alloc", alignment, size);
}
[[gnu::weak]] void* memalign(std::size_t alignment, std::size_t size) noexcept {
  return count_and_call<memalign>("memalign", alignment, size);
}
[[gnu::weak]] int posix_memalign(void** memory, std::size_t alignment, std::size_t size) noexcept {
  return count_and_call<posix_memalign>("posix_memalign", memory, alignment, size);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

namespace agon {

std::int64_t allocation_count() { return allocations; }

bool allocations_are_counted() {
  // All is volatile, since a compiler takes it that allocating has no effect that can be seen.
  const volatile std::int64_t& count = allocations;
  void* (*const volatile allocate)(std::size_t) = operator new;
  const std::int64_t before = count;
  operator delete(allocate(1));
  return count > before;
}

}  // namespace agon
