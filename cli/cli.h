#pragma once

#include "runtime/game.h"

namespace agon {

// The whole command line for these games, with any commands that they bring. Returns the exit code.
//
//   int main(int argc, char** argv) { return agon::run_cli(argc, argv, std::array{my_game()}); }
int run_cli(int argc, char** argv, Games games);

}  // namespace agon
