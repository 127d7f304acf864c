#include "cli/viewer_commands.h"

#include <unistd.h>

#include <cstring>

#include "runtime/files.h"

namespace agon {

const CommandEntry play_command{"play", "Play a game by keyboard, against bots or other people",
                                "play snake -b planner"};
const CommandEntry replay_view_command{"replay view", "Watch a replay, or two side by side",
                                       "replay view match.agr"};

const CommandEntry join_command{"join", "Play trek with others on this machine",
                                "join trek --name Ada --bots 4"};

void hand_to_viewer(std::string_view command, char** argv) {
  const std::string viewer = std::filesystem::read_symlink("/proc/self/exe").string() + "-view";
  execv(viewer.c_str(), argv);
  throw machine_failed(
      "'{}' needs the viewer, but cannot run {}: {}. Install the package agon-viewers. To build "
      "it instead, install libncurses-dev (and libsdl2-dev for a window) and configure with "
      "-DAGON_VIEWERS=ON.",
      command, viewer, std::strerror(errno));
}

}  // namespace agon
