#include "replay/scenes/film.h"

#include <climits>

#include "os/files.h"
#include "replay/playback.h"
#include "replay/scenes/header.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

using render::TagId;

constexpr int last_frame_ms = 2000;
constexpr int shortest_frame_ms = 20;  // browsers slow down a GIF that asks for less

Film choose_ticks(const Replay& replay, const FilmPlan& plan, bool still) {
  if (plan.from || plan.to || plan.every) {
    if (still) throw bad_input("a PNG shows one tick. Give --tick, or write a GIF.");
    if (plan.tick) throw bad_input("--tick is one tick. Leave out --from, --to and --every.");
  }
  Film film;
  film.to = plan.tick.value_or(plan.to.value_or(replay.ticks));
  film.from = still || plan.tick ? film.to : plan.from.value_or(0);
  require_shown("tick", std::max(film.from, film.to), replay.ticks);
  if (film.from > film.to) {
    throw bad_input("--from {} is after --to {}. Swap them.", film.from, film.to);
  }
  const auto steps = [&](int size) { return (film.to - film.from + size - 1) / size; };
  film.every = plan.every.value_or(std::max(1, steps(usual_frame_limit)));
  film.frames = steps(film.every) + 1;
  if (film.frames > frame_limit + 1) {
    throw bad_input("that would be {} frames, and the limit is {}. Give --every {} or fewer ticks.",
                    film.frames, frame_limit, steps(frame_limit));
  }
  return film;
}

render::Size natural_size(const Simulation& simulation, const FilmPlan& plan) {
  std::vector<render::Object> storage(render::default_max_objects);
  render::Scene scene(storage);
  build_scene(simulation, plan.seat, scene);
  return (plan.engine.tilted() ? scene.tilted : scene.overhead).natural_size;
}

}  // namespace

Film film_replay(const Replay& replay, const FilmPlan& plan,
                 const std::function<void(int done, int frames)>& progress) {
  const bool still =
      choose("file ending", plan.output.extension().string(), name_list(".gif", ".png")) == 1;
  require_new_file(plan.output);
  require_shown("seat", plan.seat, replay.seats() - 1);
  Film film = choose_ticks(replay, plan, still);
  Playback playback(replay);

  const render::Size natural = natural_size(playback.simulation(), plan);
  const int width = plan.width.value_or(std::min(natural.width, render::size_limit));
  const Header header(replay.bots, width);
  const int scene_height = std::max(1, natural.height * width / natural.width);
  const bool headed = !plan.no_header && 2 * header.height() <= plan.height.value_or(INT_MAX);
  const int top_margin = headed ? header.height() : 0;
  film.size = {width,
               plan.height.value_or(std::min(top_margin + scene_height, render::size_limit))};

  const auto app = render::add_app(
      plan.engine.tags(still ? "png" : "gif",
                       {{TagId::output, plan.output.string()},
                        {TagId::width, film.size.width},
                        {TagId::height, film.size.height},
                        {TagId::top_margin, top_margin},
                        {TagId::frame_ms, std::max(replay.game->tick_ms, shortest_frame_ms)}}));
  film.repair_notice = plan.engine.repair_notice(*app);

  for (int frame = 0; frame < film.frames; ++frame) {
    progress(frame, film.frames);
    playback.seek(std::min(film.from + frame * film.every, film.to));
    if (frame + 1 == film.frames) app->set_tags({{TagId::frame_ms, last_frame_ms}});
    build_scene(playback.simulation(), plan.seat, app->scene());
    app->init_frame();
    app->realize_frame();
    if (headed)
      header.draw(app->frame_buffer(), app->scene(), playback.simulation(), playback.tick());
    app->display_frame();
    film.dropped_faces += app->dropped_faces();
  }
  app->finish();
  return film;
}

}  // namespace agon
