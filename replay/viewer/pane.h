#pragma once

#include "replay/replay.h"
#include "replay/viewer/viewpoint.h"

namespace agon::viewer {

struct Gauge {
  std::string_view label;
  int percent = 0;
  Colour colour;
};

// One match at one tick.
struct ShownMatch {
  const Simulation& simulation;
  std::span<const std::string> names;  // by seat; a seat with no name is not listed
  std::span<const Forfeit> forfeits;   // so far
  std::string title;
  std::string notes_heading;  // the panel has these below the scores, as far as they fit
  std::vector<std::string_view> notes;
  bool notes_are_needed = false;  // the scene then shrinks to make room for them
  std::size_t notes_rows = 0;  // kept for notes that change with each tick, so that nothing moves
  const Replay* replay = nullptr;  // if there is one, for its charts
  int tick = 0;
  std::vector<Gauge> gauges;  // between the scores and the notes
  Seats hidden;               // their pieces are left out of this frame, so that they can blink
};

// Draws a title row, the scene and, beside or below it, a panel of names and scores. Where there is
// no room for the panel, the scores go in the title row.
class Pane {
 public:
  void draw(Screen& screen, Rectangle area, const ShownMatch& match, Viewpoint& viewpoint);

  // Of the scene alone, in a pane of this size.
  Fit fit(const Screen& screen, Size size, const Simulation& simulation,
          const Viewpoint& viewpoint);
  // The width and height of the scene from above, in its own units.
  Size shape_of(const Simulation& simulation);

 private:
  std::vector<render::Object> objects_{render::default_max_objects};
  render::Scene scene_{objects_};
};

}  // namespace agon::viewer
