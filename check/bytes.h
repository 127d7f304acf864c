#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/error.h"
#include "tournament/varint.h"

// The numbers in a baseline are LEB128 varints; signed ones are zigzagged first.
namespace agon {

inline Error damaged_baseline(std::string_view flaw) {
  return bad_input("the baseline is damaged: {}. Restore it, or record it again with --update.",
                   flaw);
}

inline void put_sized(std::string& out, std::string_view bytes) {
  put_number(out, bytes.size());
  out += bytes;
}

// Throws bad input rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }

  std::uint64_t number() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(bytes(1)[0]);
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return number;
    }
    throw damaged_baseline("a number is too long");
  }

  int number_up_to(int max) {
    const std::uint64_t read = number();
    if (read > static_cast<std::uint64_t>(max)) throw damaged_baseline("a number is out of range");
    return static_cast<int>(read);
  }

  std::int64_t signed_number() {
    const std::uint64_t bits = number();
    return static_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
  }

  std::string_view bytes(std::size_t size) {
    if (size > rest_.size()) throw damaged_baseline("a part is too short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view sized() { return bytes(number()); }

 private:
  std::string_view rest_;
};

}  // namespace agon
