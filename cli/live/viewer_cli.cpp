#include "cli/live/viewer_cli.h"

#include "cli/dispatch.h"
#include "replay/viewer/terminal/terminal.h"
#include "replay/viewer/window/window.h"

namespace agon {

int run_viewer_cli(int argc, char** argv, Games games, std::span<const live::Hooks> hooks) {
  std::vector<Game> with_hooks(games.begin(), games.end());
  for (Game& game : with_hooks) {
    for (const live::Hooks& each : hooks) {
      if (each.game == game.name) game.extensions.add(each);
    }
  }
  return dispatch(argc, argv, with_hooks, [](const viewer::ScreenOptions& options) {
    return options.window ? viewer::open_window(options) : viewer::open_terminal(options);
  });
}

}  // namespace agon
