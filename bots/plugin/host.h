#pragma once

#include <string>
#include <vector>

#include "bots/context.h"
#include "bots/plugin/agon_plugin.h"
#include "bots/process/log.h"
#include "runtime/files.h"
#include "runtime/simulation.h"

// The side of agon_plugin.h that plugins call.
namespace agon {

struct RegisteredBot {
  std::string name;
  std::string game;  // empty if it plays any
  agon_bot calls;
};

struct RegisteredCommand {
  std::string label;
  std::string help;
  agon_status (*run)(const char* arguments);
};

struct PluginModule {
  std::vector<RegisteredBot> bots;
  std::vector<RegisteredCommand> commands;
};

// Loads a library and runs its init function, once a process. Throws an Error that says what the
// library lacks.
const PluginModule& load_plugin(const Path& library);

struct PluginAnswer {
  agon_status status = AGON_OK;
  std::string reply;
  std::vector<std::string> lines;  // more commands to run
};

PluginAnswer run_plugin_command(const RegisteredCommand& command, const std::string& arguments);

// The key queue, as the plugins of this process read it.
struct PluginKeys {
  std::span<const int> queue;
  bool were_read = false;
};
extern PluginKeys plugin_keys;

struct PluginSeat : agon_seat {
  const Simulation* simulation = nullptr;
  const LegalActions* legal = nullptr;
  const BotContext* context = nullptr;
  mutable Log log;
};

inline agon_value to_c(Value value) { return {&value.type(), value.data()}; }

// The first wrong request that a plugin made, since an exception cannot pass through its C code.
extern std::string plugin_mistake;

}  // namespace agon
