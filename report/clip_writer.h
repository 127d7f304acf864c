#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "replay/playback.h"
#include "report/row_writer.h"
#include "runtime/scene.h"

namespace agon::report {

// A match as scenes. Each frame is a list of rows, laid out as page/clip.js describes.
struct Clip {
  int every = 1;  // ticks from one frame to the next, except near the end
  std::vector<std::string> captions;
  std::string frames;
};

struct ClipLimits {
  std::int64_t bytes = 0;  // before compression
  std::int64_t effort = 0;
};

// Numbers things in the order of their first use.
template <class Key>
class Numbering {
 public:
  int number_of(const Key& key) {
    const auto [entry, is_new] = numbers_.try_emplace(key, static_cast<int>(keys_.size()));
    if (is_new) keys_.push_back(key);
    return entry->second;
  }
  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }

 private:
  std::unordered_map<Key, int> numbers_;
  std::vector<Key> keys_;
};

// Turns replays into clips, for a game that has a scene. The page knows no rules, so each frame
// lists the objects that are drawn in it. One writer serves a whole report, because its clips share
// one list of shapes.
class ClipWriter {
 public:
  ClipWriter() = default;
  ClipWriter(const ClipWriter&) = delete;

  // Skips as many ticks as the limits call for.
  Clip write(const Replay& replay, ClipLimits limits);

  // Those that the recordings name by number.
  [[nodiscard]] const std::vector<const render::Shape*>& shapes() const { return shapes_.keys(); }
  // The work done so far, of which an object in a frame is one unit. It stands in for time, which
  // would make two reports of one run differ.
  [[nodiscard]] std::int64_t effort() const { return effort_; }

 private:
  void take_frame(const Playback& playback, Numbering<std::string>& captions);

  std::vector<render::Object> storage_{render::default_max_objects};
  render::Scene scene_{storage_};
  std::vector<Row> rows_;
  Numbering<const render::Shape*> shapes_;
  std::int64_t effort_ = 0;
};

constexpr std::int64_t colour_number(render::Colour colour) {
  return colour.r << 16 | colour.g << 8 | colour.b;
}

}  // namespace agon::report
