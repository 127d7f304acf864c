#pragma once

#include "replay/viewer/pane.h"

// What the viewer says of a replay's logs.
namespace agon::viewer {

// Gives the panel the lines that a seat logged in this state, or else the last that it logged
// before. With a negative seat they are those of the first that has a log.
void add_log_lines(ShownMatch& match, const Replay& replay, int seat);

// The faults, each bot's lines of this state, and then the logs.
std::string logs_page(const Replay& replay, int tick);

}  // namespace agon::viewer
