#include "bots/kinds.h"

#include <fmt/ranges.h>

#include "bots/kept/kept.h"
#include "bots/plugin/plugin_bot.h"
#include "bots/policy.h"
#include "bots/process/process_bot.h"
#include "bots/process/spec.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::unique_ptr<Bot> open_program(BotContext& context, const Entrant& entrant) {
  return std::make_unique<ProcessBot>(context, entrant);
}

std::unique_ptr<Bot> open_submitted(BotContext& context, const Entrant& entrant) {
  if (!is_server(entrant)) return open_program(context, entrant);
  const Entrant any_server{.spec = std::string(server_prefix)};
  const BotKind& kind = kind_of(context.game, any_server);
  if (!kind.built_in) return kind.open(context, entrant);
  throw bad_input("its bot.toml names a server, which cannot play {}. Give a program, with run.",
                  context.game.name);
}

std::string plugin_name(const Entrant& entrant) {
  const PluginSpec spec(entrant);
  return spec.bot.empty() ? telling_name(spec.library) : spec.bot;
}

std::vector<const BotKind*> kinds_with_a_prefix(const Game& game) {
  static const std::array table{
      BotKind{.prefixes = {"cmd:"},
              .usage = "'cmd:COMMAND'",
              .default_name = default_name,
              .open = open_program,
              .files = program_files,
              .command = command_of,
              .has_process = true},
      BotKind{.prefixes = {"plugin:"},
              .usage = "plugin:PATH",
              .default_name = plugin_name,
              .open = open_plugin_bot,
              .files = [](const Entrant& bot) { return std::vector{PluginSpec(bot).library}; },
              .split = share_whole,
              .in_worker = true},
      BotKind{.prefixes = {submission_prefix},
              .usage = "entrant:PATH",
              .default_name = default_name,
              .open = open_submitted,
              .files = program_files,
              .split = share_whole,
              .has_process = true,
              .untrusted = true},
      BotKind{.prefixes = {policy_prefix},
              .default_name = [](const Entrant& bot) { return bot.spec; },
              .open = open_policy,
              .split = share_whole},
  };
  std::vector<const BotKind*> kinds;
  for (const BotKind& kind : table) kinds.push_back(&kind);
  for (const BotKind* kind : game.extensions.all<BotKind>()) kinds.push_back(kind);
  return kinds;
}

// A command or a URL without its prefix ends up here too, and only its first word may be repeated.
std::string built_in_name(const Entrant& entrant) {
  const std::string& spec = entrant.spec;
  const bool mistyped =
      spec.find(' ') < spec.find(':') || spec.find_first_of("@?") != std::string::npos;
  return mistyped ? spec.substr(0, spec.find_first_of(" :@?")) : spec;
}

std::unique_ptr<Bot> open_built_in(BotContext& context, const Entrant& entrant) {
  const Game& game = context.game;
  const std::string_view spec = entrant.spec;
  try {
    return game.make_bot(spec);
  } catch (const Error& error) {
    if (names_built_in(game, spec)) throw;
    std::string cause = error.what();
    // In a command with --key=VALUE, all that comes before the value was taken for a name.
    if (built_in_name(entrant) != spec || entrant.name.find(" -") != std::string::npos)
      cause = fmt::format("unknown {} bot.", game.name);
    if (spec.find("://") != std::string_view::npos)
      cause = fmt::format("this URL cannot play {}.", game.name);
    if (is_server(entrant)) cause = fmt::format("a server cannot play {}.", game.name);
    throw bad_input("{} For a bot of your own, write one of: {}.", cause, spec_usages({&game, 1}));
  }
}

}  // namespace

bool names_built_in(const Game& game, std::string_view spec) {
  return std::ranges::any_of(game.bots, [&](const BuiltinBot& bot) {
    return same_name(bot.name, spec.substr(0, spec.find(':')));
  });
}

const BotKind& kind_of(const Game& game, const Entrant& entrant) {
  static const BotKind built_in{
      .default_name = built_in_name, .open = open_built_in, .split = share_whole, .built_in = true};
  for (const BotKind* kind : kinds_with_a_prefix(game)) {
    for (const std::string_view prefix : kind->prefixes) {
      if (starts_with_name(entrant.spec, prefix)) return *kind;
    }
  }
  return built_in;
}

std::string spec_usages(Games games) {
  std::vector<std::string_view> usages;
  for (const Game& game : games) {
    for (const BotKind* kind : kinds_with_a_prefix(game)) {
      if (!kind->usage.empty() && std::ranges::count(usages, kind->usage) == 0)
        usages.push_back(kind->usage);
    }
  }
  return fmt::format("{}, {}", fmt::join(usages, ", "), kept_spec("NAME"));
}

std::unique_ptr<Bot> open_bot(BotContext& context, const Entrant& entrant) {
  return kind_of(context.game, entrant).open(context, entrant);
}

std::vector<std::unique_ptr<Bot>> open_bots(BotContext& context,
                                            std::span<const Entrant> entrants) {
  std::vector<std::unique_ptr<Bot>> bots;
  bots.reserve(entrants.size());
  for (const Entrant& entrant : entrants) bots.push_back(open_bot(context, entrant));
  return bots;
}

}  // namespace agon
