#pragma once

#include "live/conductor.h"
#include "replay/viewer/console/console.h"
#include "replay/viewer/pane.h"

namespace agon::live {

// A live game on a screen: its keys, its commands and what is drawn.
class Session {
 public:
  Session(LiveGame& game, viewer::Console& console);

  // Runs the first commands and then, unless they quit, plays until the user leaves. `on_over` is
  // called if the game ends before that, and returns a line to show. Returns what the first
  // commands said, if it has not been shown.
  std::string run(const viewer::ScreenOptions& screen_options,
                  const viewer::ConsoleOptions& console_options,
                  const std::function<std::string()>& on_over);

 private:
  void play(viewer::Screen& screen, const std::function<std::string()>& on_over);
  void press(Key pressed);
  void queue(Key pressed);
  void draw(viewer::Screen& screen);
  void draw_status(viewer::Screen& screen, viewer::Size size) const;

  LiveGame& game_;
  viewer::Console& console_;
  Conductor conductor_;
  viewer::Viewpoint viewpoint_;
  viewer::Pane pane_;
  bool asking_to_quit_ = false;
  bool showing_scores_ = false;
  std::optional<std::string> ending_;
};

}  // namespace agon::live
