#pragma once

#include <memory>

#include "replay/render/repair.h"

namespace agon::render {

// One user of the engine, with its own pools, modules, scene and frame buffers. Apps share nothing
// that changes, so each can have a thread. Destroying an app removes it and frees its pools.
//
//   const auto app = add_app({{TagId::display, "png"}, {TagId::output, "frame.png"}});
//   app->scene().add(...);
//   app->init_frame();
//   app->realize_frame();
//   draw_text(app->frame_buffer(), ...);
//   app->display_frame();
class App {
 public:
  App(const std::vector<Tag>& tags, Registry registry);
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App();

  // All or none take effect; a bad one throws. Call it between frames: a new module, size or type
  // waits for the next `init_frame`.
  void set_tags(const std::vector<Tag>& tags);
  // The module tags name the modules in use, once a refresh has chosen them.
  [[nodiscard]] const Tags& tags() const { return tags_; }
  // What the last set-up or refresh changed.
  [[nodiscard]] std::span<const Repair> repairs() const { return choice_.repairs; }

  [[nodiscard]] std::uint32_t flags() const { return frame_.flags; }
  // Only the shared bits can be changed.
  void set_flags(std::uint32_t bits, bool on);

  Scene& scene() { return scene_; }
  [[nodiscard]] Art load(std::string_view text, std::string_view origin) const;

  // Clears to the scene's background, so build the scene first. If a refresh is due and fails,
  // this throws, and the old engine stays with its tags: call it again to draw with that.
  void init_frame();
  void realize_frame();
  void display_frame();
  // Completes the display's output. Without this call, a GIF is not written at all.
  void finish();

  // The buffer that is being drawn, and the one that was last sent out.
  [[nodiscard]] const FrameBuffer& frame_buffer() const { return frame_.buffer; }
  [[nodiscard]] const FrameBuffer& shown() const { return frame_.shown; }
  [[nodiscard]] std::int64_t dropped_faces() const { return frame_.dropped_faces; }

 private:
  [[nodiscard]] const Module& module_in(Slot slot) const {
    return *choice_.engine[static_cast<int>(slot)];
  }
  [[nodiscard]] void* data_of(Slot slot) const { return private_[static_cast<int>(slot)]; }
  void run(Slot slot);
  void refresh();
  void open();
  void close();
  void publish_tags();
  void measure_scene();
  void pass_on_user_tags(const std::vector<Tag>& tags);

  Registry registry_;
  Tags asked_;        // with an empty name for each module that the app left to the engine
  Tags opened_with_;  // what a failed refresh goes back to
  Tags tags_;
  Choice choice_;
  Pools pools_;
  Scene scene_;
  Frame frame_;
  std::array<void*, slot_count> private_{};
  int open_count_ = 0;
};

// Throws bad input for a bad tag, modules that cannot be made to agree, or a pool that is too
// small.
inline std::unique_ptr<App> add_app(const std::vector<Tag>& tags,
                                    const Registry& registry = Registry::builtin()) {
  return std::make_unique<App>(tags, registry);
}

// The engine's list of apps, oldest first.
std::vector<const App*> apps();

}  // namespace agon::render
