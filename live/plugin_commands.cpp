#include "live/plugin_commands.h"

#include "bots/plugin/plugin_bot.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

using viewer::Arguments;

// Empty for a bot that is no plugin.
Path library_of(const BotHost& host) {
  return host.kind().in_worker ? weakly_canonical(PluginSpec(host.entrant()).library) : "";
}

}  // namespace

PluginCommands::PluginCommands(LiveGame& game, viewer::CommandRegistry& commands)
    : game_(game), commands_(commands) {
  game.on_load = [this](const BotHost& host) { adopt(host); };
  commands.add("plugin", "plugin PATH: load a plugin for its commands and bots",
               [this](Arguments path) { return load(path); });
  if (game.hooks().open_seat == nullptr) return;
  commands.add("bot", "bot [NAME=]SPEC: add a bot, as -b does, or one of a loaded plugin by name",
               [this](Arguments spec) { return admit_bot(spec); });
}

void PluginCommands::adopt(const BotHost& host) {
  const Path library = library_of(host);
  if (library.empty() || libraries_.contains(library)) return;
  for (const auto& command : host.offer().commands) {
    commands_.add(command.first, command.second,
                  [this, library, label = command.first](Arguments arguments) {
                    return run(library, label, arguments);
                  });
  }
  libraries_[library] = host.offer().bots;
}

// Each of the library's seats has its own globals, so each hears the command. The first answers.
std::string PluginCommands::run(const Path& library, const std::string& label,
                                Arguments arguments) {
  std::optional<CommandAnswer> first;
  const auto tell = [&](BotHost* host) {
    if (host == nullptr || host->fault() || library_of(*host) != library) return;
    CommandAnswer answer = host->run_command(label, arguments.text);
    if (!first) first = std::move(answer);
  };
  for (const LiveGame::Player& player : game_.players()) tell(player.bot.get());
  for (const std::unique_ptr<BotHost>& host : seatless_) tell(host.get());
  if (!first) {
    throw bad_input("{} no longer runs. Load it again with the command plugin.", library.string());
  }
  for (const std::string& line : first->lines) viewer::add_line(first->reply, commands_.run(line));
  return first->reply;
}

std::string PluginCommands::load(Arguments path) {
  if (path.text.empty()) throw viewer::BadSyntax{};
  const Entrant entrant{std::string(path.text), fmt::format("plugin:{}", path.text),
                        std::filesystem::current_path()};
  auto host = std::make_unique<BotHost>(game_.simulation(), entrant, game_.limits(),
                                        BotHost::Purpose::commands);
  adopt(*host);
  seatless_.push_back(std::move(host));
  return {};
}

std::string PluginCommands::admit_bot(Arguments spec) {
  if (spec.text.empty()) throw viewer::BadSyntax{};
  Entrant entrant = parse_entrant(spec.text, std::filesystem::current_path());
  for (const auto& [library, bots] : libraries_) {
    const auto is_named = [&](const std::string& bot) { return same_name(bot, entrant.spec); };
    if (std::ranges::any_of(bots, is_named)) {
      entrant.spec = fmt::format("plugin:{}#{}", library.string(), entrant.spec);
    }
  }
  name_entrants(game_.simulation().game(), {&entrant, 1});
  return game_.admit(entrant);
}

}  // namespace agon::live
