#include "replay/viewer/scene_renderer.h"

namespace agon::viewer {

SceneRenderer::SceneRenderer(std::string display, render::EngineOptions engine)
    : display_(std::move(display)), engine_(std::move(engine)) {
  repair_notice_ = renderers_.emplace_back(engine_, display_).repair_notice();
}

void SceneRenderer::draw(Size pixels, const Look& look, const SceneBuilder& build,
                         const render::Renderer::Painter& receiver) {
  if (pixels.width <= 0 || pixels.height <= 0) return;
  if (used_ == renderers_.size()) renderers_.emplace_back(engine_, display_);
  render::Renderer& renderer = renderers_[used_++];
  renderer.set_view(pixels, look.tilted, look.paused);
  render::Scene& scene = renderer.scene();
  scene.clear();
  build(scene);
  scene.background = ink::dark;  // like the screen around it
  if (const auto place = find_seat(scene, look.centred ? look.follow : -1)) {
    scene.overhead.target = scene.tilted.target = {place->x, place->y};
  }
  renderer.draw(receiver);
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
