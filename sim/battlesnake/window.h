#pragma once

#include "sim/battlesnake/state.h"
#include "sim/core/window.h"

// What an agent is shown of the cells around its head. The low half of a byte is what lies on the
// cell, and the high half its hazards. Those, food and bodies have the bits that they have in a
// View, so most of a window is a copy of its rows.
namespace agon::battlesnake::sight {

enum Kind : std::uint8_t { rival_body = 1, food, wall, own_body, own_tail, rival_tail };
static_assert(rival_body == blocked_bit && food == food_bit && hazard_shift == 4);

// A rival's head is this plus its lead in length, as far as that fits.
inline constexpr int equal_head = 11;
inline constexpr int longest_lead = 4;
// The centre is the snake's health, plus this if it is on a hazard.
inline constexpr int on_hazard = 128;

// The moves to choose among, for each set of blocked ones.
inline constexpr auto masks = [] {
  std::array<std::array<bool, 4>, 16> by_blocked{};
  for (int blocked = 0; blocked < 16; ++blocked) {
    for (int move = 0; move < 4; ++move)
      by_blocked[blocked][move] = blocked == 15 || (blocked & move_bits[move]) == 0;
  }
  return by_blocked;
}();

}  // namespace agon::battlesnake::sight
