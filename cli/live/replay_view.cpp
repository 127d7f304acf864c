#include "cli/live/viewer_cli.h"
#include "replay/playback.h"
#include "replay/scenes/scenes.h"
#include "replay/viewer/screen.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct ViewReplay final : Command {
  std::string source;
  viewer::ScreenOptions screen_options;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.flag("--window", screen_options.window, "use a window instead of the terminal");
  }

  ExitCode run(Games games) override {
    const Replay replay = load_replay(source, games);
    Playback playback(replay);
    const auto screen = viewer::open_screen(screen_options);
    viewer::Pace pace{std::chrono::milliseconds(replay.game->tick_ms)};
    for (std::optional<viewer::Key> pressed; pressed != 'q' && pressed != viewer::key::close;) {
      if (pace.take() > 0) playback.step();
      const auto [width, height] = screen->begin_frame();
      screen->draw_scene({0, 0, width, height}, {}, [&](render::Scene& scene) {
        build_scene(playback.simulation(), whole_state, scene);
      });
      screen->show();
      pressed = screen->next_key(pace.next());
    }
    return ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> make_replay_view_command() { return make_command<ViewReplay>(); }

}  // namespace agon
