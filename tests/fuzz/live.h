#pragma once

#include <string_view>

// The targets that take what people type or send while a game is shown or played.
namespace agon::fuzz {

// A line for each command of the replay viewer.
void commands(std::string_view input);

// The game's name, and then a line for each command of `play`. A line that starts with '>' is keys.
void play_commands(std::string_view input);

// Messages in either direction, which are only parsed.
void live_socket(std::string_view input);

// What a trek master's clients do. Each deed starts with a byte: the low five bits are a number N,
// and the high three are 0 for N + 1 ticks, 1 if client N hangs up, or else that it sends the
// message that follows.
void trek_master(std::string_view input);

}  // namespace agon::fuzz
