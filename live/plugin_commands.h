#pragma once

#include <map>

#include "live/live_game.h"

// All that live play knows of plugins: their commands, and their reading of the keyboard.
namespace agon::live {

// These run in a bot's own process. For a bot that is no plugin, the offer is empty.
namespace plugin_side {
CommandOffer offer(const Game& game, const Entrant& entrant);
// Throws BadSyntax or an Error, as a handler does.
CommandAnswer run(const Entrant& entrant, const std::string& label, const std::string& arguments);
void give_keys(const KeyQueue& keys);
bool keys_were_read();
}  // namespace plugin_side

// Puts the commands of each plugin that a game loads into the registry, and adds `plugin` and, if
// players can join the game, `bot`. Make it before any bot is seated.
class PluginCommands {
 public:
  PluginCommands(LiveGame& game, viewer::CommandRegistry& commands);
  PluginCommands(const PluginCommands&) = delete;

 private:
  void adopt(const LiveBot& bot);
  std::string run(const Path& library, const std::string& label, viewer::Arguments arguments);
  std::string load(viewer::Arguments path);
  std::string admit_bot(viewer::Arguments spec);

  LiveGame& game_;
  viewer::CommandRegistry& commands_;
  std::map<Path, std::vector<std::string>> libraries_;  // with the names of their bots
  std::vector<std::unique_ptr<LiveBot>> seatless_;
};

}  // namespace agon::live
