#include "report/clip_writer.h"

#include "replay/scenes/scenes.h"

namespace agon::report {
namespace {

constexpr int frame_limit = 12'000;
// However many ticks are skipped, these last ones show how the match was decided.
constexpr int ending_ticks = 60;
// A recording starts again, with fewer frames, once it is this far ahead of its limits.
constexpr double head_start = 0.1;

constexpr int effort_of_frame = 30;
constexpr int effort_of_byte = 3;
constexpr int effort_of_move = 4;

}  // namespace

Clip ClipWriter::write(const Replay& replay, ClipLimits limits) {
  Playback playback(replay);
  effort_ += std::int64_t{replay.ticks} * replay.seats() * effort_of_move;
  const int ending = std::max(0, replay.ticks - ending_ticks);
  for (int every = std::max(1, (replay.ticks + frame_limit - 1) / frame_limit);;) {
    const std::int64_t effort_before = effort_;
    RowWriter writer;
    Numbering<std::string> captions;
    const auto take = [&](int tick) {
      playback.seek(tick);
      take_frame(playback, captions);
      const std::size_t written = writer.bytes().size();
      writer.write(rows_);
      effort_ +=
          effort_of_frame + rows_.size() + effort_of_byte * (writer.bytes().size() - written);
    };
    int tick = 0;
    double used = 0;  // of the limits
    double progress = 0;
    while (tick < ending && used <= std::min(progress + head_start, 1.0)) {
      take(tick);
      tick += every;
      used = std::max(1.0 * writer.bytes().size() / limits.bytes,
                      1.0 * (effort_ - effort_before) / limits.effort);
      progress = 1.0 * tick / ending;
    }
    if (tick >= ending) {
      for (tick = ending; tick <= replay.ticks; ++tick) take(tick);
      return {every, captions.keys(), writer.bytes()};
    }
    // Frames that lie further apart differ more, so aim an eighth higher than would just fit.
    every = static_cast<int>(every * used / progress * 9 / 8) + 1;
  }
}

void ClipWriter::take_frame(const Playback& playback, Numbering<std::string>& captions) {
  const Simulation& simulation = playback.simulation();
  build_scene(simulation, whole_state, scene_);
  const auto caption = [&](const auto& text) {
    return captions.number_of(std::string(text.text()));
  };
  const render::Camera& camera = scene_.overhead;
  rows_ = {{playback.tick(), 0, caption(scene_.status), colour_number(scene_.background),
            scene_.ambient, scene_.light.x, scene_.light.y, scene_.light.z},
           {camera.target.x, camera.target.y, camera.width, camera.height, camera.heading}};
  for (int seat = 0; seat < scene_.seats.size(); ++seat) {
    const auto& [colour, note, out] = scene_.seats[seat];
    rows_.push_back(
        {0, 0, caption(note), simulation.outcome(seat).score, out, colour_number(colour)});
  }
  const render::Shape* last_shape = nullptr;
  int number = 0;
  for (const auto& [shape, position, colour, layer, heading, scale] : scene_.objects()) {
    if (shape != last_shape) number = shapes_.number_of(last_shape = shape);
    rows_.push_back({position.x, position.y, heading, number, colour_number(colour), layer,
                     position.z, scale.x, scale.y, scale.z});
  }
}

}  // namespace agon::report
