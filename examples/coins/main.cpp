#include "cli/cli.h"
#include "coins.h"

int main(int argc, char** argv) { return agon::run_cli(argc, argv, std::array{coins_game()}); }
