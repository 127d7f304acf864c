#pragma once

#include <deque>
#include <utility>

#include "replay/viewer/screen.h"

namespace agon::viewer {

// Draws scenes as pixels through the render engine, with its `term` or `sdl` display. Each scene of
// a frame has a Renderer of its own: two scenes of different sizes would otherwise make the engine
// set itself up again twice a frame.
class SceneRenderer {
 public:
  // Throws bad input for modules that cannot be made to work.
  SceneRenderer(std::string display, render::EngineOptions engine);

  void begin_frame() { used_ = 0; }
  void draw(Size pixels, const Look& look, const SceneBuilder& build,
            const render::Renderer::Painter& receiver);
  std::string take_repair_notice() { return std::exchange(repair_notice_, {}); }

 private:
  std::string display_;
  render::EngineOptions engine_;
  std::deque<render::Renderer> renderers_;
  std::size_t used_ = 0;
  std::string repair_notice_;
};

// The largest part of `room` that has the camera's proportions, where a character is so many
// pixels.
Size fit_camera(const render::Stage& stage, const Look& look, Size room, Size character);

// Where a seat is: at the first of the topmost objects in its colour, if it is in play.
std::optional<render::Point> find_seat(const render::Scene& scene, int seat);

}  // namespace agon::viewer
