#include "replay/viewer/keys.h"

#include <array>

#include "runtime/text.h"
#include "runtime/utf8.h"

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
  return utf8_of(pressed);
}

Key parse_key(std::string_view name) {
  if (name.size() == 1 && name[0] > ' ' && name[0] <= '~') return name[0];
  return choose_named("key", name, named_keys).key;
}

}  // namespace agon::viewer
