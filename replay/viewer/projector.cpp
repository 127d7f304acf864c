#include "replay/viewer/projector.h"

#include "replay/render/display.h"

namespace agon::viewer {
namespace {

using render::TagId;

struct ToReceiver {
  explicit ToReceiver(const render::Tags& /*tags*/) {}
  void send(const render::FrameBuffer& buffer, const render::Tags& tags) {
    (**static_cast<const Projector::Receiver**>(tags.target()))(buffer);
  }
};

render::Registry with_screens() {
  render::Registry registry = render::Registry::builtin();
  registry.add(render::make_display<ToReceiver, render::Format::planar>("term"));
  registry.add(render::make_display<ToReceiver, render::Format::chunky24>("sdl"));
  return registry;
}

}  // namespace

Projector::Projector(std::string display, render::EngineOptions engine)
    : display_(std::move(display)), engine_(std::move(engine)) {
  add_app();
  repair_notice_ = engine_.repair_notice(*apps_.front());
}

void Projector::add_app() {
  constexpr auto two_largest_frames = std::int64_t{2} * 3 * render::size_limit * render::size_limit;
  apps_.push_back(
      render::add_app(engine_.tags(display_, {{TagId::chip_pool, two_largest_frames},
                                              {TagId::target, static_cast<void*>(&receiver_)}}),
                      with_screens()));
}

void Projector::project(Size pixels, const Look& look, const SceneBuilder& build,
                        const Receiver& receiver) {
  if (pixels.width <= 0 || pixels.height <= 0) return;
  if (used_ == apps_.size()) add_app();
  render::App& app = *apps_[used_++];
  app.set_tags({{TagId::width, std::min(pixels.width, render::size_limit)},
                {TagId::height, std::min(pixels.height, render::size_limit)},
                {TagId::core, look.tilted ? "persp" : "ortho"}});
  app.set_flags(render::Flag::paused, look.paused);
  render::Scene& scene = app.scene();
  scene.clear();
  build(scene);
  scene.background = ink::dark;  // like the screen around it
  if (const auto place = find_seat(scene, look.centred ? look.follow : -1)) {
    scene.overhead.target = scene.tilted.target = {place->x, place->y};
  }
  receiver_ = &receiver;
  app.init_frame();
  app.realize_frame();
  app.display_frame();
}

Size fit_camera(const render::Stage& stage, const Look& look, Size room, Size character) {
  const Size natural = (look.tilted ? stage.tilted : stage.overhead).natural_size;
  const int across = natural.width * character.height;
  const int down = natural.height * character.width;
  return {std::min(room.width, (room.height * across + down - 1) / down),
          std::min(room.height, (room.width * down + across - 1) / across)};
}

std::optional<render::Point> find_seat(const render::Scene& scene, int seat) {
  if (seat < 0 || seat >= scene.seats.size() || scene.seats[seat].out) return std::nullopt;
  const render::Object* found = nullptr;
  for (const render::Object& object : scene.objects()) {
    if (object.colour != scene.seats[seat].colour) continue;
    if (found == nullptr || object.layer > found->layer) found = &object;
  }
  return found == nullptr ? std::nullopt : std::optional(found->position);
}

}  // namespace agon::viewer
