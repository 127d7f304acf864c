#include "bots/process/meter.h"

#include <gtest/gtest.h>

#include "sim/core/random.h"

namespace agon {
namespace {

using namespace std::chrono_literals;

// A meter whose samples are due every millisecond. Times count from the first question.
class MeterTest : public testing::Test {
 protected:
  void sample(Duration begun, Duration finished, Duration cpu, bool asleep = false,
              Duration queued = {}) {
    const Usage usage{.begun = start + begun,
                      .finished = start + finished,
                      .cpu = cpu,
                      .queued = queued,
                      .asleep = asleep,
                      .threads = {1}};
    meter.sample(usage, meter.sampled_at() + 1ms, Duration::max());
  }
  void sample(Duration time, Duration cpu) { sample(time, time, cpu); }

  void next_move(Duration time) {
    meter.settle(start + time);
    meter.start(start + time);
  }

  Duration excused() {
    meter.excuse_stall();
    return meter.used();
  }

  Clock::time_point start;
  Meter meter{start};
};

TEST_F(MeterTest, AMoveThatEndsDuringASampleIsNotChargedToTheNext) {
  // The runner reads the bot's clock, and is then set aside while the bot thinks and replies.
  sample(1ms, 10ms, 1ms);
  next_move(10ms);
  sample(13ms, 13ms);
  EXPECT_EQ(meter.used(), 3ms);
}

TEST_F(MeterTest, NoMoveIsChargedMoreThanItUsedWhereverTheRunnerIsSetAside) {
  Stream luck(1);
  Duration now{};
  Duration cpu{};
  for (int move = 0; move < 1000; ++move) {
    const Duration cpu_before = cpu;
    const auto let_time_pass = [&] {
      const Duration running = 1us * luck.below(2000);
      cpu += running;
      now += running + 1us * luck.below(3) * 9000;
    };
    for (int samples = luck.below(3); samples > 0; --samples) {
      const Duration begun = now;
      let_time_pass();
      const Duration reading = cpu;
      let_time_pass();
      sample(begun, now, reading);
      ASSERT_LE(meter.used(), cpu - cpu_before);
    }
    let_time_pass();
    next_move(now);
  }
}

TEST_F(MeterTest, SleepIsChargedButWaitingForACoreIsNot) {
  sample(1ms, 0ms);
  sample(31ms, 31ms, 2ms, /*asleep=*/true, /*queued=*/25ms);
  EXPECT_EQ(meter.used(), 5ms);
}

TEST_F(MeterTest, AStallOfTheCoreIsExcusedOnceInAMatch) {
  // The bot's clock leaps by 30 ms, and the runner's sample is late by as much.
  sample(1ms, 1ms);
  sample(32ms, 32ms);
  EXPECT_EQ(meter.used(), 32ms);
  EXPECT_EQ(excused(), 2ms);
  next_move(32ms);
  sample(63ms, 63ms);
  EXPECT_EQ(excused(), 31ms);
  next_move(63ms);
  meter.begin_match();
  sample(94ms, 94ms);
  EXPECT_EQ(excused(), 1ms);
}

TEST_F(MeterTest, ThinkingThatTheRunnerWatchedIsNotExcused) {
  for (Duration time = 1ms; time <= 30ms; time += 1ms) sample(time, time);
  EXPECT_EQ(excused(), 30ms);
}

TEST_F(MeterTest, TimeInWhichTheRunnerWasStoppedIsNotSleep) {
  sample(1ms, 1ms, 0ms, /*asleep=*/true);
  sample(1s, 1s, 0ms, /*asleep=*/true);
  sample(1002ms, 1002ms, 0ms, /*asleep=*/true);
  EXPECT_EQ(meter.used(), 2ms);
}

TEST_F(MeterTest, OnlyAShortStallIsExcused) {
  sample(1s, 1s);
  EXPECT_EQ(excused(), 1s - Meter::longest_stall);
}

}  // namespace
}  // namespace agon
