#pragma once

#include <bit>
#include <cstdint>

#include "sim/core/fields.h"
#include "sim/core/random.h"

namespace agon {

// Hashes listed fields by value, so padding, unused capacity and integer widths play no part.
// Stored replays hold these hashes: the function can never change.
class Hasher {
 public:
  template <class T>
  constexpr void add(const T& value) {
    if constexpr (std::is_same_v<T, char>) {
      add_word(static_cast<unsigned char>(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      add_word(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_same_v<T, float>) {
      add_word(std::bit_cast<std::uint32_t>(value));
    } else if constexpr (std::is_same_v<T, Stream> || std::is_same_v<T, double>) {
      add_word(std::bit_cast<std::uint64_t>(value));
    } else if constexpr (MaybeValue<T>) {
      add(value.present);
      if (value) add(*value);
    } else if constexpr (Sequence<T>) {
      add(value.size());
      for (const auto& item : value) add(item);
    } else {
      for_each_field<T>([&](auto, auto member, const FieldNote& note) {
        if constexpr (Sequence<decltype(value.*member)>) {
          if (note.added_later && (value.*member).size() == 0) return;
        }
        this->add(value.*member);
      });
    }
  }

  [[nodiscard]] constexpr std::uint64_t hash() const { return mix(state_); }

 private:
  // A bijection of the state for each word, so one changed field always changes the hash.
  constexpr void add_word(std::uint64_t word) {
    state_ = std::rotl((state_ ^ word) * 0x9fb21c651e98df25, 29);
  }

  std::uint64_t state_ = 0x243f6a8885a308d3;
};

constexpr std::uint64_t hash_of(const auto& value) {
  Hasher hasher;
  hasher.add(value);
  return hasher.hash();
}

}  // namespace agon
