#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "replay/render/frame_buffer.h"
#include "runtime/files.h"
#include "runtime/scene.h"

// The way into the render engine. Apps, tags, modules and pools stay behind it.
namespace agon::render {

class App;
struct Tag;

// What a user can say about the engine, the same for every command that draws.
struct EngineOptions {
  std::string camera;                // "top" or "3d"; short for a module in the core slot
  std::vector<std::string> modules;  // each is "SLOT=NAME"
  bool no_repair = false;

  // The tags of an app that draws on `display`, with room for any game's scene, and `more`. Throws
  // bad input for an unknown camera or slot, or for a module in the display slot.
  [[nodiscard]] std::vector<Tag> tags(std::string_view display, const std::vector<Tag>& more) const;

  // Whether the choice comes to the `persp` core.
  [[nodiscard]] bool tilted() const;

  // A line that tells of the app's last repair, if the user chose modules and one was needed.
  [[nodiscard]] std::string repair_notice(const App& app) const;
};

// Turns scenes into pixels: fill `scene()`, and call `draw` for each frame. The constructors throw
// bad input for modules that cannot be made to work.
class Renderer {
 public:
  using Painter = std::function<void(const FrameBuffer&)>;

  // For a new file, with the display "gif" or "png". The scene leaves `top_margin` rows free.
  Renderer(const EngineOptions& options, std::string_view display, const Path& file, Size size,
           int top_margin);
  // For a screen, with the display "term" (planar) or "sdl" (three bytes a pixel).
  Renderer(const EngineOptions& options, std::string_view display);
  ~Renderer();

  [[nodiscard]] const std::string& repair_notice() const { return repair_notice_; }
  Scene& scene();

  // These hold from the next frame on. A new size or camera starts a GIF again.
  void set_view(Size size, bool tilted, bool paused);
  void set_frame_ms(int frame_ms);

  // `painter` gets the finished pixels before a file does, to add to them or to show them. Returns
  // how many faces had no room.
  std::int64_t draw(const Painter& painter);
  // A file is written only by this.
  void finish();

 private:
  std::unique_ptr<App> app_;
  std::string repair_notice_;
};

}  // namespace agon::render
