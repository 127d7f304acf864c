#include "cli/live/viewer_cli.h"

#include "cli/cli.h"
#include "cli/viewer_commands.h"

namespace agon {
namespace {

CommandEntry made_by(CommandEntry entry, std::unique_ptr<Command> (*make)()) {
  entry.make = make;
  return entry;
}

}  // namespace

int run_viewer_cli(int argc, char** argv, Games games, std::span<const live::Hooks> hooks) {
  // An entry holds a plain function, which can capture nothing.
  static const std::span<const live::Hooks> given = hooks;
  // clang-format off
  const std::array commands{
      made_by(play_command, [] { return make_play_command(given); }),
      made_by(replay_view_command, make_replay_view_command),
      made_by(join_command, make_join_command),
  };
  // clang-format on
  return run_cli(argc, argv, games, commands);
}

}  // namespace agon
