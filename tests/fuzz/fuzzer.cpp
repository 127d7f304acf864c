#include <cstdint>
#include <cstdlib>

#include "runtime/text.h"
#include "tests/fuzz/targets.h"

// The variable AGON_FUZZ_TARGET names the target, since libFuzzer owns the command line.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const agon::fuzz::Target target = [] {
    const char* name = std::getenv("AGON_FUZZ_TARGET");
    return agon::choose_named("AGON_FUZZ_TARGET", name != nullptr ? name : "",
                              agon::fuzz::targets());
  }();
  std::ignore = target.accepts({reinterpret_cast<const char*>(data), size});
  return 0;
}
