#pragma once

#include <deque>

#include "live/hooks.h"

namespace agon::live {

// Four keys: left, up, right and down.
struct DirectionKeys {
  std::array<Key, 4> keys;

  // The key's place among them.
  [[nodiscard]] std::optional<int> direction_of(Key pressed) const {
    const auto* found = std::ranges::find(keys, pressed);
    return found == keys.end() ? std::nullopt : std::optional<int>(found - keys.begin());
  }
  [[nodiscard]] std::string name() const;
};

// For the first person at the keyboard, the second, and so on.
inline constexpr std::array<DirectionKeys, 4> direction_keys{
    {{{viewer::key::left, viewer::key::up, viewer::key::right, viewer::key::down}},
     {{'a', 'w', 'd', 's'}},
     {{'j', 'i', 'l', 'k'}},
     {{'f', 't', 'h', 'g'}}}};

inline std::string DirectionKeys::name() const {
  if (keys == direction_keys[0].keys) return "arrows";
  std::string text;
  for (const int direction : {1, 0, 3, 2}) text += viewer::key_name(keys[direction]) + "/";
  return text.substr(0, text.size() - 1);
}

// Keeps two turns, so that a quick U-turn is not lost, and gives out one a tick.
class Steering {
 public:
  explicit Steering(const DirectionKeys& directions) : directions_(directions) {}

  std::optional<int> turn(const KeyQueue& keys) {
    for (const Key pressed : keys) {
      const std::optional<int> direction = directions_.direction_of(pressed);
      // A key that is held down must not crowd out the next.
      if (!direction || turns_.size() == 2 || (!turns_.empty() && turns_.back() == direction)) {
        continue;
      }
      turns_.push_back(*direction);
    }
    if (turns_.empty()) return std::nullopt;
    const int first = turns_.front();
    turns_.pop_front();
    return first;
  }

  [[nodiscard]] std::vector<KeyHint> hints() const { return {{directions_.name(), "steer"}}; }

 private:
  DirectionKeys directions_;
  std::deque<int> turns_;
};

}  // namespace agon::live
