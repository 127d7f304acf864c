#include "cli/live/viewer_cli.h"
#include "coins.h"

int main(int argc, char** argv) {
  const std::array games{coins::game()};
  return agon::run_viewer_cli(argc, argv, games);
}
