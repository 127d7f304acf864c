#include <gtest/gtest.h>

#include "runtime/files.h"
#include "tests/fuzz/targets.h"

namespace agon::fuzz {
namespace {

// A seed that is no longer accepted would leave the fuzzer outside its parser.
TEST(FuzzInputs, AreAcceptedUnlessTheirNameSaysRefused) {
  for (const Target& target : targets()) {
    int accepted = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator("tests/fuzz/inputs" / Path(target.name))) {
      const Path& file = entry.path();
      const bool good = !file.filename().string().starts_with("refused-");
      EXPECT_EQ(target.accepts(read_bytes(file, "an input", mebibyte)), good) << file;
      accepted += good ? 1 : 0;
    }
    EXPECT_GT(accepted, 0) << target.name;
  }
}

}  // namespace
}  // namespace agon::fuzz
