#pragma once

#include "live/hooks.h"

namespace agon {

// The main function of NAME-view, which runs the commands that NAME hands to it: those that need a
// terminal or a window. `hooks` give games keys of their own in `play`.
//
//   int main(int argc, char** argv) { return agon::run_viewer_cli(argc, argv, my_games()); }
int run_viewer_cli(int argc, char** argv, Games games, std::span<const live::Hooks> hooks = {});

}  // namespace agon
