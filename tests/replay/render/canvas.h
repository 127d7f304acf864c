#pragma once

#include <gmock/gmock.h>

#include "replay/render/app.h"
#include "replay/render/art.h"
#include "runtime/error.h"
#include "sim/core/hash.h"

namespace agon::render {

inline std::uint64_t draw(App& app) {
  app.init_frame();
  app.realize_frame();
  app.display_frame();
  return hash_of(app.shown().bytes());
}

inline auto fails_with(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

// Every kind of solid, overlapping, in two layers and under both cameras.
inline void set_still_life(Scene& scene, int turn = 0) {
  static const Art art = load_art(R"(
    shape things
    paint 80% 202020
    ball -90 -90 60 70 50 60
    prism 0 120 60  20 -120  120 -120  120 -20  20 -20
    tube  -80 128 0 10  -80 60 0 40  -20 20 64 40
    paint ffcc00 glow
    ring 80 80 10 20 44
    shape flag
    ink r ff0000
    ink o 100%
    sprite 40 30
    |rro.
    |r.oo
    |rrr.
  )",
                                  "still life");
  scene.clear();
  scene.set_board({5, 4}, 16);
  scene.background = rgb(0x102040);
  for (int index = 0; index < 20; ++index) {
    scene.add({&art.shapes[index % 2],
               cell_centre(index % 5, index / 5),
               seat_colour(index),
               static_cast<std::uint8_t>(index % 3 / 2),
               static_cast<std::uint8_t>(turn + 37 * index),
               {200 + 10 * index, 300, 256}});
  }
}

}  // namespace agon::render
