#pragma once

#include "live/tick_scheduler.h"
#include "replay/viewer/viewer.h"

namespace agon::live {

// A live game on a screen: its keys, its commands and what is drawn.
class PlayScreen : viewer::Viewer {
 public:
  explicit PlayScreen(LiveGame& game);

  viewer::CommandRegistry& commands() { return console.commands; }

  // Runs the first commands and then, unless they quit, plays until the user leaves. `on_over` is
  // called if the game ends before that, and returns a line to show. Returns what the first
  // commands said, if it has not been shown.
  std::string play(const viewer::ScreenOptions& screen_options,
                   const viewer::ConsoleOptions& console_options,
                   const std::function<std::string()>& on_over);

  // Whether the user left in order to play another game.
  [[nodiscard]] bool wants_another() const { return wants_another_; }

 private:
  bool advance();
  void show_interlude(const Interlude& interlude);
  void loop(const std::function<std::string()>& on_over);
  void press(Key pressed);
  void queue(Key pressed);
  void show(const Simulation& simulation, Seats hidden = {});
  [[nodiscard]] viewer::Dialog dialog() const;

  LiveGame& game_;
  TickScheduler scheduler_;
  bool asking_to_quit_ = false;
  bool showing_scores_ = false;
  bool wants_another_ = false;
  std::optional<std::string> ending_;
  std::unique_ptr<Simulation> before_tick_;  // only if an interlude may follow
};

}  // namespace agon::live
