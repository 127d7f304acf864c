#include "replay/viewer/keys.h"

#include <array>

#include "runtime/text.h"

namespace agon::viewer {
namespace {

struct NamedKey {
  std::string_view name;
  Key key;
};

constexpr std::array<NamedKey, 11> named_keys{{{"left", key::left},
                                               {"up", key::up},
                                               {"right", key::right},
                                               {"down", key::down},
                                               {"home", key::home},
                                               {"end", key::end},
                                               {"pageup", key::page_up},
                                               {"pagedown", key::page_down},
                                               {"enter", key::enter},
                                               {"tab", key::tab},
                                               {"backspace", key::backspace}}};

}  // namespace

std::string key_name(Key pressed) {
  for (const NamedKey& named : named_keys) {
    if (named.key == pressed) return std::string(named.name);
  }
  if (pressed < 0x80) return {static_cast<char>(pressed)};
  const int more = pressed < 0x800 ? 1 : pressed < 0x10000 ? 2 : 3;
  std::string text{static_cast<char>(0xFF80 >> more | pressed >> 6 * more)};
  for (int shift = 6 * (more - 1); shift >= 0; shift -= 6) {
    text += static_cast<char>(0x80 | (pressed >> shift & 0x3F));
  }
  return text;
}

Key parse_key(std::string_view name) {
  if (name.size() == 1 && name[0] > ' ' && name[0] <= '~') return name[0];
  return choose_named("key", name, named_keys).key;
}

}  // namespace agon::viewer
