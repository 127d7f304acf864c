#include "cli/cli.h"
#include "games/games.h"

int main(int argc, char** argv) { return agon::run_cli(argc, argv, agon::standard_games()); }
