#include "replay/render/modules/builtin.h"

namespace agon::render {
namespace {

void light_faces(void* /*data*/, Frame& frame) {
  for (Triangle& triangle : frame.triangles) {
    if (!triangle.glows) triangle.intensity = frame.scene.intensity(triangle.normal);
  }
}

void light_vertices(void* /*data*/, Frame& frame) {
  for (ScreenVertex& vertex : frame.vertices) {
    vertex.intensity = frame.scene.intensity(vertex.normal);
  }
}

}  // namespace

void add_lights(Registry& registry) {
  registry.add({.name = "flat", .slot = Slot::light, .types = {1, 0, 0, 1}, .run = light_faces});
  registry.add({.name = "soft", .slot = Slot::light, .types = {1, 0, 0, 3}, .run = light_vertices});
  // The core leaves everything at full intensity.
  registry.add({.name = "none", .slot = Slot::light});
}

}  // namespace agon::render
