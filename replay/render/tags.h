#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/fields.h"

namespace agon::render {

// Sound and Music are reserved names: no module can fill them.
enum class Slot : std::uint8_t { display, core, light, broker, draw, fx, loader, sound, music };
constexpr auto names_of(Slot) {
  return name_list("display", "core", "light", "broker", "draw", "fx", "loader", "sound", "music");
}
inline constexpr int slot_count = 7;

// The type bytes A to H. Zero fits anything.
using Types = std::array<std::uint8_t, 8>;

// An id from `first_user_tag` up is a user tag, which modules hear of but the engine does not keep.
enum class TagId : std::uint16_t {
  // The name of a module, in the order of Slot. Empty means the slot's first.
  display,
  core,
  light,
  broker,
  draw,
  fx,
  loader,
  sound,
  music,
  // Changing one of these, like changing a module, refreshes the engine.
  types,
  width,
  height,
  depth,  // planes of a planar frame buffer
  max_vertices,
  max_faces,
  // Fixed when the app is added.
  fast_pool,
  chip_pool,  // 0 asks for what the display needs: two frames
  max_objects,
  // Read when they are needed.
  name,
  cut_distance,
  repair,      // 1 or 0
  output,      // the path that a display writes to
  frame_ms,    // how long a GIF shows the next frame
  top_margin,  // rows of pixels that the scene leaves to the app
  target,      // a pointer to whatever another program's display draws on
};
inline constexpr int first_user_tag = 32768;

constexpr TagId tag_of(Slot slot) { return static_cast<TagId>(slot); }

struct Tag {
  TagId id;
  std::variant<std::int64_t, std::string, Types, void*> value;

  bool operator==(const Tag&) const = default;
};

// Every engine tag with its present value.
class Tags {
 public:
  Tags();

  // Throws bad input for a value of the wrong kind or out of range. Ignores a user tag.
  void set(const Tag& tag);

  [[nodiscard]] std::span<const Tag> list() const { return list_; }
  [[nodiscard]] const Tag& operator[](TagId id) const { return list_[static_cast<int>(id)]; }
  [[nodiscard]] std::int64_t number(TagId id) const { return get<0>((*this)[id].value); }
  [[nodiscard]] const std::string& text(TagId id) const { return get<1>((*this)[id].value); }
  [[nodiscard]] const Types& types() const { return get<Types>((*this)[TagId::types].value); }
  [[nodiscard]] void* target() const { return get<void*>((*this)[TagId::target].value); }

 private:
  std::vector<Tag> list_;
};

}  // namespace agon::render
