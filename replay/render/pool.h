#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <span>

namespace agon::render {

// Memory that is reserved once and handed out by moving a pointer, so that a frame allocates
// nothing. What lasts as long as the app comes from the near end. What the modules use comes from
// the far end, and is all given back when they change. The pool never grows: callers first check
// their needs, summed with `bytes_for`, against its size, so the two ends never cross.
class MemoryPool {
 public:
  template <class T>
  static constexpr std::size_t bytes_for(std::size_t count = 1) {
    static_assert(alignof(T) <= alignment);
    return (sizeof(T) * count + alignment - 1) / alignment * alignment;
  }

  // Left uninitialised, so only the pages that are reached take up memory.
  explicit MemoryPool(std::size_t size)
      : size_(size / alignment * alignment),
        far_(size_),
        bytes_(std::make_unique_for_overwrite<std::byte[]>(size_)) {}

  [[nodiscard]] std::size_t size() const { return size_; }

  // From the near end, for the life of the pool.
  template <class T>
  std::span<T> keep(std::size_t count) {
    assert(bytes_for<T>(count) <= far_ - near_);
    near_ += bytes_for<T>(count);
    return items_at<T>(near_ - bytes_for<T>(count), count);
  }

  // From the far end, until `release`.
  template <class T>
  std::span<T> take(std::size_t count) {
    assert(bytes_for<T>(count) <= far_ - near_);
    far_ -= bytes_for<T>(count);
    return items_at<T>(far_, count);
  }

  void release() { far_ = size_; }

 private:
  static constexpr std::size_t alignment = alignof(std::max_align_t);

  template <class T>
  std::span<T> items_at(std::size_t offset, std::size_t count) {
    assert(offset % alignment == 0);
    return {reinterpret_cast<T*>(bytes_.get() + offset), count};
  }

  std::size_t size_;
  std::size_t near_ = 0;
  std::size_t far_;
  std::unique_ptr<std::byte[]> bytes_;
};

}  // namespace agon::render
