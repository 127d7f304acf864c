#include "replay/scenes/render_replay.h"

#include <climits>

#include "os/files.h"
#include "replay/scenes/header.h"
#include "replay/timeline.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr int last_frame_ms = 2000;
constexpr int shortest_frame_ms = 20;  // browsers slow down a GIF that asks for less

RenderedFile choose_ticks(const Replay& replay, const RenderPlan& plan, bool still) {
  if (plan.from || plan.to || plan.every) {
    if (still) throw bad_input("a PNG shows one tick. Give --tick, or write a GIF.");
    if (plan.tick) throw bad_input("--tick is one tick. Leave out --from, --to and --every.");
  }
  RenderedFile rendered;
  rendered.to = plan.tick.value_or(plan.to.value_or(replay.ticks));
  rendered.from = still || plan.tick ? rendered.to : plan.from.value_or(0);
  require_shown("tick", std::max(rendered.from, rendered.to), replay.ticks);
  if (rendered.from > rendered.to) {
    throw bad_input("--from {} is after --to {}. Swap them.", rendered.from, rendered.to);
  }
  const auto steps = [&](int size) { return (rendered.to - rendered.from + size - 1) / size; };
  rendered.every = plan.every.value_or(std::max(1, steps(usual_frame_limit)));
  rendered.frames = steps(rendered.every) + 1;
  if (rendered.frames > frame_limit + 1) {
    throw bad_input("that would be {} frames, and the limit is {}. Give --every {} or fewer ticks.",
                    rendered.frames, frame_limit, steps(frame_limit));
  }
  return rendered;
}

render::Size natural_size(const Simulation& simulation, const RenderPlan& plan) {
  std::vector<render::Object> storage(render::default_max_objects);
  render::Scene scene(storage);
  build_scene(simulation, plan.seat, scene);
  return (plan.engine.tilted() ? scene.tilted : scene.overhead).natural_size;
}

}  // namespace

RenderedFile render_replay(const Replay& replay, const RenderPlan& plan,
                           const std::function<void(int done, int frames)>& progress) {
  const bool still =
      choose("file ending", plan.output.extension().string(), name_list(".gif", ".png")) == 1;
  require_new_file(plan.output);
  require_shown("seat", plan.seat, replay.seats() - 1);
  RenderedFile rendered = choose_ticks(replay, plan, still);
  Timeline playback(replay);
  // A picture is passed on without any warning that came with it, so it must not show another
  // match.
  if (!playback.ends_as_recorded()) {
    throw bad_input(
        "the replay does not end as it was recorded, so a picture would show another match. Run "
        "replay verify on it, or draw it with the build of the game that played it.");
  }

  const render::Size natural = natural_size(playback.simulation(), plan);
  const int width = plan.width.value_or(std::min(natural.width, render::size_limit));
  const Header header(replay.bots, width);
  const int scene_height = std::max(1, natural.height * width / natural.width);
  const bool headed = !plan.no_header && 2 * header.height() <= plan.height.value_or(INT_MAX);
  const int top_margin = headed ? header.height() : 0;
  rendered.size = {width,
                   plan.height.value_or(std::min(top_margin + scene_height, render::size_limit))};

  render::Renderer renderer(plan.engine, still ? "png" : "gif", plan.output, rendered.size,
                            top_margin);
  renderer.set_frame_ms(std::max(replay.game->tick_ms, shortest_frame_ms));
  rendered.repair_notice = renderer.repair_notice();

  for (int frame = 0; frame < rendered.frames; ++frame) {
    progress(frame, rendered.frames);
    playback.seek(std::min(rendered.from + frame * rendered.every, rendered.to));
    if (frame + 1 == rendered.frames) renderer.set_frame_ms(last_frame_ms);
    build_scene(playback.simulation(), plan.seat, renderer.scene());
    rendered.dropped_faces += renderer.draw([&](const render::FrameBuffer& pixels) {
      if (headed) header.draw(pixels, renderer.scene(), playback.simulation(), playback.tick());
    });
  }
  renderer.finish();
  return rendered;
}

}  // namespace agon
