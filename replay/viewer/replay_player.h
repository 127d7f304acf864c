#pragma once

#include "os/pace.h"
#include "replay/timeline.h"
#include "replay/viewer/console/registry.h"

namespace agon::viewer {

// Plays one or more replays in step. One that is shorter rests at its end.
class ReplayPlayer {
 public:
  // The replays must outlive it.
  explicit ReplayPlayer(std::span<const Replay* const> replays);

  [[nodiscard]] std::span<const Timeline> timelines() const { return timelines_; }
  [[nodiscard]] int tick() const { return tick_; }
  [[nodiscard]] int ticks() const { return ticks_; }
  [[nodiscard]] bool playing() const { return playing_; }
  [[nodiscard]] std::string_view speed() const;
  [[nodiscard]] Clock::time_point next_tick() const;

  // Plays the ticks that have come due. Returns true if there were any.
  bool advance();
  void hold() { pace_.restart(interval()); }

  void play(bool on);
  void seek(int tick);
  void step(int ticks);
  void change_speed(int notches);
  // Pauses at the next death, fault or mark in a direction, 1 or -1, and says what it is.
  std::string jump(int direction);

  // `delay`, `next`, `pause`, `play`, `previous`, `seek`, `speed` and `step`.
  void add_commands(CommandRegistry& commands);

 private:
  [[nodiscard]] Clock::duration interval() const;
  [[nodiscard]] std::string describe_moments() const;

  std::vector<Timeline> timelines_;
  int tick_ = 0;
  int ticks_ = 0;
  bool playing_ = true;
  int delay_ms_;
  int notch_;  // each is twice the speed of the one before
  Pace pace_;
};

}  // namespace agon::viewer
