#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <string_view>

// Trivially copyable containers. Their members are public because reflection and plugins read
// them in place.
namespace agon {

template <class T, int Capacity>
struct FixedVector {
  using value_type = T;
  static constexpr int capacity = Capacity;

  std::int32_t count = 0;
  std::array<T, Capacity> items{};

  [[nodiscard]] constexpr int size() const { return count; }
  [[nodiscard]] constexpr bool empty() const { return count == 0; }
  [[nodiscard]] constexpr bool full() const { return count == Capacity; }

  constexpr T* begin() { return items.data(); }
  constexpr T* end() { return items.data() + count; }
  constexpr const T* begin() const { return items.data(); }
  constexpr const T* end() const { return items.data() + count; }
  constexpr T& operator[](int index) { return items[index]; }
  constexpr const T& operator[](int index) const { return items[index]; }
  constexpr T& back() { return items[count - 1]; }
  constexpr const T& back() const { return items[count - 1]; }

  constexpr void clear() { count = 0; }
  constexpr void pop_back() { --count; }
  constexpr T& push_back(const T& item) {
    assert(!full());
    return items[count++] = item;
  }
  constexpr void assign(int size, const T& item) {
    resize_for_overwrite(size);
    std::fill(begin(), end(), item);
  }
  // New items hold whatever was there before.
  constexpr void resize_for_overwrite(int size) {
    assert(size >= 0 && size <= Capacity);
    count = size;
  }
  constexpr void erase_if(auto unwanted) {
    count = static_cast<std::int32_t>(std::remove_if(begin(), end(), unwanted) - begin());
  }

  constexpr bool operator==(const FixedVector& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }
};

template <int Capacity>
struct FixedString : FixedVector<char, Capacity> {
  constexpr FixedString() = default;
  constexpr FixedString(std::string_view text) { append(text); }

  // Text past the capacity is dropped.
  constexpr void append(std::string_view text) {
    text = text.substr(0, Capacity - this->count);
    std::copy(text.begin(), text.end(), this->end());
    this->count += static_cast<std::int32_t>(text.size());
  }
  [[nodiscard]] constexpr std::string_view text() const { return {this->begin(), this->end()}; }
};

// An optional value with a known layout; null in JSON.
template <class T>
struct Maybe {
  using value_type = T;

  bool present = false;
  T value{};

  constexpr Maybe() = default;
  constexpr Maybe(const T& initial) : present(true), value(initial) {}

  constexpr explicit operator bool() const { return present; }
  constexpr T& operator*() { return value; }
  constexpr const T& operator*() const { return value; }
  constexpr T* operator->() { return &value; }
  constexpr const T* operator->() const { return &value; }

  constexpr bool operator==(const Maybe& other) const {
    return present == other.present && (!present || value == other.value);
  }
};

}  // namespace agon
