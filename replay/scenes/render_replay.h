#pragma once

#include <functional>
#include <optional>

#include "replay/render/renderer.h"
#include "replay/replay.h"
#include "replay/scenes/scenes.h"
#include "runtime/files.h"

namespace agon {

// How to draw a replay into a file. What is left out follows from the replay.
struct RenderPlan {
  Path output;  // F.gif or F.png
  std::optional<int> tick;
  std::optional<int> from;
  std::optional<int> to;
  std::optional<int> every;
  std::optional<int> width;
  std::optional<int> height;
  int seat = whole_state;
  bool no_header = false;
  render::EngineOptions engine;
};

// Unless the plan gives `every`, a longer GIF skips ticks, so that it stays small enough to share.
inline constexpr int usual_frame_limit = 600;
inline constexpr int frame_limit = 20000;

struct RenderedFile {
  render::Size size;
  int from = 0;
  int to = 0;
  int every = 1;
  int frames = 1;
  std::string repair_notice;  // empty if there was no repair to tell of
  std::int64_t dropped_faces = 0;
};

// Writes a new file, whole or not at all. Throws bad input for a plan that does not fit the replay.
RenderedFile render_replay(const Replay& replay, const RenderPlan& plan,
                           const std::function<void(int done, int frames)>& progress);

}  // namespace agon
