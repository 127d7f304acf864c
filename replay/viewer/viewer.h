#pragma once

#include "replay/replay.h"
#include "replay/viewer/console/console.h"
#include "replay/viewer/pane.h"

// The way into the viewer: `view_replays` for replays, and a Viewer for any other source of
// matches.
namespace agon::viewer {

struct StatusBar {
  std::string state;
  std::string hints;  // two blanks apart, and the most needed first
  int progress = 0;   // the bar is filled to this much of `whole`
  int whole = 1;
};

// A box in the middle of the screen, if it has any text.
struct Dialog {
  std::string text;
  std::string_view footer;
  bool repeats_the_panel = false;  // it is then left out where the panel shows
};

// One or two matches on a screen, with a console for commands. Its owner has the loop, and decides
// what the matches do and what the keys mean.
class Viewer {
 public:
  explicit Viewer(int seats) { viewpoint.add_commands(console.commands, seats); }

  Console console;
  Viewpoint viewpoint;

  // Makes a window open no taller than this match needs.
  void fit_window_to(const Simulation& simulation) { scene_shape_ = pane_.shape_of(simulation); }

  // Runs the first commands, whose usual file is NAME.rc. Unless they quit, it then opens the
  // screen, shows `said` and their answers, and runs `loop`. Returns that text if it was never
  // shown.
  std::string run(std::string_view name, ScreenOptions screen, const ConsoleOptions& commands,
                  std::string said, const std::function<void()>& loop);

  // These two are for within `loop`. The first is as Console::wait.
  bool wait(Clock::time_point deadline, const std::function<void(Key)>& press) {
    return console.wait(*screen_, deadline, press);
  }
  void draw(std::span<const ShownMatch> matches, const StatusBar& status,
            const Dialog& dialog = {});

 private:
  void draw_pair(Size size, std::span<const ShownMatch> matches);

  Pane pane_;
  std::optional<Size> scene_shape_;
  Screen* screen_ = nullptr;
};

struct ViewingPlan {
  ScreenOptions screen;
  ConsoleOptions console;
  std::optional<int> tick;  // start here, paused
  std::optional<int> seat;
};

struct NamedReplay {
  std::string name;
  Replay replay;
};

struct Viewing {
  int tick = 0;      // where the user left
  std::string said;  // by commands that quit before the screen opened
};

// Shows one replay, or two from the tick where they part, until the user leaves.
Viewing view_replays(std::span<const NamedReplay> replays, const ViewingPlan& plan);

}  // namespace agon::viewer
