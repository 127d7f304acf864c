#pragma once

#include <map>

#include "live/live_game.h"

namespace agon::live {

// Puts the commands of each plugin that a game loads into the registry, and adds `plugin` and, if
// players can join the game, `bot`. Make it before any bot is seated.
class PluginCommands {
 public:
  PluginCommands(LiveGame& game, viewer::CommandRegistry& commands);
  PluginCommands(const PluginCommands&) = delete;

 private:
  void adopt(const BotHost& host);
  std::string run(const Path& library, const std::string& label, viewer::Arguments arguments);
  std::string load(viewer::Arguments path);
  std::string admit_bot(viewer::Arguments spec);

  LiveGame& game_;
  viewer::CommandRegistry& commands_;
  std::map<Path, std::vector<std::string>> libraries_;  // with the names of their bots
  std::vector<std::unique_ptr<BotHost>> seatless_;
};

}  // namespace agon::live
