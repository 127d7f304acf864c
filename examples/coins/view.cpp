#include "cli/live/viewer_cli.h"
#include "coins.h"

int main(int argc, char** argv) {
  return agon::run_viewer_cli(argc, argv, std::array{coins_game()});
}
