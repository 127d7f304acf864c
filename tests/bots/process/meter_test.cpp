#include "bots/process/meter.h"

#include <gtest/gtest.h>

namespace agon {
namespace {

using namespace std::chrono_literals;

TEST(Meter, AMoveThatEndsDuringASampleIsNotChargedToTheNext) {
  const Clock::time_point start;
  const auto busy = [&](Duration begun, Duration finished, Duration cpu) {
    return Usage{.begun = start + begun, .finished = start + finished, .cpu = cpu, .asleep = false};
  };
  Meter meter(start);
  meter.start(start);
  // The runner reads the bot's clock, and is then set aside while the bot thinks and replies.
  meter.sample(busy(1ms, 10ms, 1ms), Duration::max());
  meter.settle(start + 10ms);
  meter.start(start + 10ms);
  meter.sample(busy(13ms, 13ms, 13ms), Duration::max());
  EXPECT_EQ(meter.used(), 3ms);
}

}  // namespace
}  // namespace agon
