#pragma once

#include <utility>

#include "replay/viewer/screen.h"

namespace agon::viewer {

// Draws scenes as pixels through the render engine, with its `term` or `sdl` display. Each scene of
// a frame has an app of its own, so that only a change of size or camera refreshes the engine.
class Projector {
 public:
  using Receiver = std::function<void(const render::FrameBuffer&)>;

  // Throws bad input for modules that cannot be made to work.
  Projector(std::string display, render::EngineOptions engine);

  void begin_frame() { used_ = 0; }
  void project(Size pixels, const Look& look, const SceneBuilder& build, const Receiver& receiver);
  std::string take_repair_notice() { return std::exchange(repair_notice_, {}); }

 private:
  void add_app();

  std::string display_;
  render::EngineOptions engine_;
  std::vector<std::unique_ptr<render::App>> apps_;
  std::size_t used_ = 0;
  const Receiver* receiver_ = nullptr;
  std::string repair_notice_;
};

// The largest part of `room` that has the camera's proportions, where a character is so many
// pixels.
Size fit_camera(const render::Stage& stage, const Look& look, Size room, Size character);

// Where a seat is: at the first of the topmost objects in its colour, if it is in play.
std::optional<render::Point> find_seat(const render::Scene& scene, int seat);

}  // namespace agon::viewer
