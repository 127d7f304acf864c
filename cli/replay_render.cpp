#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "command/screen_options.h"
#include "replay/scenes/render_replay.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct RenderReplay final : Command {
  std::string source;
  RenderPlan plan;

  void declare(Options& options) override {
    constexpr int far = 1'000'000'000;
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.text("-o,--out FILE", plan.output, "a new file, F.gif or F.png");
    options.number("--tick N", plan.tick, 0, far, "draw only this tick (for a PNG, the last)");
    options.number("--from N", plan.from, 0, far, "a GIF's first tick (0)");
    options.number("--to N", plan.to, 0, far, "a GIF's last tick (the end)");
    options.number("--every N", plan.every, 1, far,
                   fmt::format("ticks a frame (1, or enough for {} frames)", usual_frame_limit));
    options.add("--size W[xH]", "in pixels (what suits the game)",
                [this](const std::string& size) { take_size(size); });
    options.number("--seat N", plan.seat, 0, seat_limit - 1, "show only what this seat can see");
    options.flag("--no-header", plan.no_header, "leave out the names and scores");
    declare_engine_options(options, plan.engine);
  }

  void take_size(std::string_view size) {
    const std::size_t cross = size.find_first_of("xX");
    plan.width = parse_integer("the width in --size", size.substr(0, cross), 1, render::size_limit);
    if (cross == std::string_view::npos) return;
    plan.height =
        parse_integer("the height in --size", size.substr(cross + 1), 1, render::size_limit);
  }

  RenderedFile render_with_progress(const Replay& replay) const {
    StatusLine line;
    return render_replay(replay, plan, [&](int done, int frames) {
      if (line.due()) line.draw(fmt::format("frame {} of {}", done + 1, frames));
    });
  }

  ExitCode run(Games games) override {
    if (plan.output.empty())
      throw bad_input("no file to write is named. Add -o F.gif or -o F.png.");
    const RenderedFile rendered = render_with_progress(load_replay(source, games));
    if (!rendered.repair_notice.empty()) fmt::print(stderr, "{}\n", rendered.repair_notice);
    if (rendered.dropped_faces > 0) {
      fmt::print(stderr, "The scene is too large: {} left out.\n",
                 counted(rendered.dropped_faces, "face was", "faces were"));
    }
    const auto bytes = static_cast<std::int64_t>(file_size(plan.output));
    if (json) {
      print_json({{"file", plan.output},
                  {"width", rendered.size.width},
                  {"height", rendered.size.height},
                  {"from", rendered.from},
                  {"to", rendered.to},
                  {"every", rendered.every},
                  {"frames", rendered.frames},
                  {"bytes", bytes}});
      return ExitCode::done;
    }
    fmt::print("{}: {}x{}, {}, {}\n", printable(plan.output.string()), rendered.size.width,
               rendered.size.height, counted(rendered.frames, "frame", "frames"),
               counted(bytes, "byte", "bytes"));
    if (rendered.every > 1 && !plan.every) {
      fmt::print(
          "It shows one tick in {}. For every tick, give --every 1, or a part of the match "
          "with --from and --to.\n",
          rendered.every);
    }
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry replay_render_command{"replay render", "Draw a replay as a GIF or a PNG",
                                         "replay render match.agr -o match.gif",
                                         make_command<RenderReplay>};

}  // namespace agon
