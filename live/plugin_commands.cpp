#include "live/plugin_commands.h"

#include "bots/kinds.h"
#include "bots/plugin/host.h"
#include "bots/plugin/plugin_bot.h"
#include "runtime/text.h"

namespace agon::live {
namespace {

using viewer::Arguments;

// Empty for a bot that is no plugin.
Path library_of(const Game& game, const Entrant& entrant) {
  return kind_of(game, entrant).in_worker ? weakly_canonical(PluginSpec(entrant).library) : "";
}

}  // namespace

CommandOffer plugin_side::offer(const Game& game, const Entrant& entrant) {
  const Path library = library_of(game, entrant);
  if (library.empty()) return {};
  const PluginModule& plugin = load_plugin(library);
  CommandOffer offer;
  for (const RegisteredCommand& command : plugin.commands) {
    offer.labels_and_helps.insert(offer.labels_and_helps.end(), {command.label, command.help});
  }
  for (const RegisteredBot& bot : plugin.bots) {
    if (bot.game.empty() || same_name(bot.game, game.name)) offer.bots.push_back(bot.name);
  }
  return offer;
}

CommandAnswer plugin_side::run(const Entrant& entrant, const std::string& label,
                               const std::string& arguments) {
  const auto& commands = load_plugin(PluginSpec(entrant).library).commands;
  const auto [status, reply, lines] =
      run_plugin_command(*std::ranges::find(commands, label, &RegisteredCommand::label), arguments);
  if (status == AGON_BAD_SYNTAX) throw viewer::BadSyntax{};
  if (status != AGON_OK) throw bad_input("{}", reply.empty() ? "the command failed." : reply);
  return {reply, lines};
}

void plugin_side::give_keys(const KeyQueue& keys) { plugin_keys = {keys}; }
bool plugin_side::keys_were_read() { return plugin_keys.were_read; }

PluginCommands::PluginCommands(LiveGame& game, viewer::CommandRegistry& commands)
    : game_(game), commands_(commands) {
  game.on_load = [this](const LiveBot& loaded) { adopt(loaded); };
  commands.add("plugin", "plugin PATH: load a plugin for its commands and bots",
               [this](Arguments path) { return load(path); });
  if (game.hooks().open_seat == nullptr) return;
  commands.add("bot", "bot [NAME=]SPEC: add a bot, as -b does, or one of a loaded plugin by name",
               [this](Arguments spec) { return admit_bot(spec); });
}

void PluginCommands::adopt(const LiveBot& loaded) {
  const Path library = library_of(game_.simulation().game(), loaded.entrant());
  if (library.empty() || libraries_.contains(library)) return;
  const std::vector<std::string>& words = loaded.offer().labels_and_helps;
  for (std::size_t index = 0; index + 1 < words.size(); index += 2) {
    commands_.add(words[index], words[index + 1],
                  [this, library, label = words[index]](Arguments arguments) {
                    return run(library, label, arguments);
                  });
  }
  libraries_[library] = loaded.offer().bots;
}

// Each of the library's seats has its own globals, so each hears the command. The first answers.
std::string PluginCommands::run(const Path& library, const std::string& label,
                                Arguments arguments) {
  std::optional<CommandAnswer> first;
  const auto tell = [&](LiveBot* loaded) {
    if (loaded == nullptr || loaded->fault() ||
        library_of(game_.simulation().game(), loaded->entrant()) != library)
      return;
    CommandAnswer answer = loaded->run_command(label, arguments.text);
    if (!first) first = std::move(answer);
  };
  for (const LiveGame::Player& player : game_.players()) tell(player.bot.get());
  for (const std::unique_ptr<LiveBot>& loaded : seatless_) tell(loaded.get());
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
  auto loaded = std::make_unique<LiveBot>(game_.simulation(), entrant, game_.limits(),
                                          LiveBot::Purpose::commands);
  adopt(*loaded);
  seatless_.push_back(std::move(loaded));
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
