#pragma once

#include "sim/core/fields.h"
#include "sim/trek/numbers.h"

namespace agon::trek {

enum class Weapon : std::uint8_t { hold, phaser, torpedo, detonate, self_destruct };
constexpr auto names_of(Weapon) {
  return name_list("hold", "phaser", "torpedo", "detonate", "self-destruct");
}

struct Action {
  std::uint8_t heading = 0;
  std::uint8_t speed = 0;
  bool shields = false;
  bool cloak = false;
  bool repair = false;
  Weapon weapon = Weapon::hold;
  std::uint8_t aim = 0;
  std::uint8_t padding = 0;  // eight bytes pass in a register, where seven go through memory

  static constexpr void fields(auto&& field) {
    field("heading", &Action::heading, {.about = "the heading to turn to; 0 is up, 64 is right"});
    field("speed", &Action::speed, {.min = 0, .max = top_speed, .about = "the speed to reach"});
    field("shields", &Action::shields);
    field("cloak", &Action::cloak);
    field("repair", &Action::repair, {.about = "stop, lower the shields and hold fire"});
    field("weapon", &Action::weapon);
    field("aim", &Action::aim, {.about = "the heading of the phaser or torpedo"});
  }
};

enum class EventKind : std::uint8_t { join, leave };
constexpr auto names_of(EventKind) { return name_list("join", "leave"); }

struct Event {
  EventKind kind = EventKind::join;
  std::uint8_t ship = 0;

  static constexpr void fields(auto&& field) {
    field("kind", &Event::kind);
    field("ship", &Event::ship,
          {.min = 0,
           .max = max_ships - 1,
           .about = "who leaves, or who joins: the first free number from next_number on"});
  }
};

}  // namespace agon::trek
