#include "bots/process/log.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "replay/notes.h"

namespace agon {
namespace {

// Logs at random in each tick, and returns all that it logged, by tick.
std::vector<std::string> log_at_random(Log& log, Stream& luck) {
  std::vector<std::string> said(luck.below(200));
  const int longest = 1 << luck.below(13);
  for (int tick = 0; tick < std::ssize(said); ++tick) {
    log.begin_tick(tick);
    for (int pieces = luck.below(3); pieces > 0; --pieces) {
      const std::string text = std::to_string(tick) + std::string(luck.below(longest), '.');
      log.add(text);
      said[tick] += text;
    }
    if (luck.below(4) > 0) log.add_figure("eval", tick / 7.0);
  }
  return said;
}

TEST(Log, EachTickHasWhatWasLoggedInItOrSaysThatItWasCut) {
  Stream luck(1);
  Log log({.log_kb = 2});
  for (int round = 0; round < 200; ++round) {
    const std::vector<std::string> said = log_at_random(log, luck);
    const BotNotes notes = log.take();
    const std::string whole = fmt::to_string(fmt::join(said, ""));
    if (whole.size() <= 2048) {
      ASSERT_EQ(notes.log, whole);
    } else {
      ASSERT_TRUE(notes.log.starts_with(whole.substr(0, 1024) + "\n[log cut here"));
      ASSERT_TRUE(notes.log.ends_with("]\n" + whole.substr(whole.size() - 1024)));
    }
    for (int tick = 0; tick < std::ssize(said); ++tick) {
      const std::string_view kept = log_at(notes, tick);
      ASSERT_TRUE(kept == said[tick] || kept.find("log cut here") != std::string_view::npos)
          << "round " << round << ", tick " << tick;
    }
  }
}

TEST(Log, ItsTicksAndFiguresSurviveBeingStored) {
  Stream luck(2);
  Log log({.log_kb = 1});
  for (int round = 0; round < 50; ++round) {
    log_at_random(log, luck);
    const BotNotes notes = log.take();
    BotNotes read{notes.log};
    if (!notes.empty()) read_by_tick(parse_json(by_tick_text(notes)), read);
    ASSERT_EQ(read, notes) << "round " << round;
  }
}

TEST(Log, ALongSeriesIsThinnedOutEvenly) {
  Log log({.log_kb = 1});
  for (int tick = 0; tick < 1000; ++tick) {
    log.begin_tick(tick);
    for (int name = 0; name < 20; ++name) log.add_figure(std::to_string(name), tick);
  }
  const BotNotes notes = log.take();
  ASSERT_EQ(notes.series.size(), Log::series_limit);
  std::vector<Sample> wanted;
  for (int tick = 0; tick < 1000; tick += 8) wanted.push_back({tick, 1.0 * tick});
  EXPECT_EQ(notes.series[0].samples, wanted);
}

}  // namespace
}  // namespace agon
