#include "cli/live/viewer_cli.h"
#include "games/games.h"

int main(int argc, char** argv) { return agon::run_viewer_cli(argc, argv, agon::standard_games()); }
