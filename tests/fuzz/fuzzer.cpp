#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>
#include <tuple>

#include "runtime/text.h"
#include "tests/fuzz/targets.h"

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

// Most changes of bytes only break the syntax of a text, so half of the time this changes a number:
// to a small one, or to one beside a power of two.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  constexpr const char* digits = "-0123456789";
  std::minstd_rand draw(seed);
  std::string text(data, size);
  const std::size_t digit = text.find_first_of(digits, draw() % (size + 1));
  if (draw() % 2 == 0 || digit == std::string::npos) return LLVMFuzzerMutate(data, size, room);
  const std::size_t start = text.find_last_not_of(digits, digit) + 1;
  const std::size_t end = std::min(text.find_first_not_of(digits, digit), size);
  const std::uint64_t power = std::uint64_t{1} << draw() % (draw() % 8 == 0 ? 64 : 32);
  const std::uint64_t number = draw() % 2 == 0 ? draw() % 32 : power - draw() % 2;
  text.replace(start, end - start, (draw() % 8 == 0 ? "-" : "") + std::to_string(number));
  return text.copy(data, room);
}

// The variable AGON_FUZZ_TARGET names the target, since libFuzzer owns the command line.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static const agon::fuzz::Target target = [] {
    const char* name = std::getenv("AGON_FUZZ_TARGET");
    return agon::choose_named("AGON_FUZZ_TARGET", name != nullptr ? name : "",
                              agon::fuzz::targets());
  }();
  std::ignore = target.accepts({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
