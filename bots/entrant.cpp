#include "bots/entrant.h"

#include <set>

#include "bots/http/address.h"
#include "bots/plugin/plugin_bot.h"
#include "bots/process/process_bot.h"
#include "bots/process/spec.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::string name_from(const Entrant& entrant) {
  if (kind_of(entrant) == BotKind::process) return fitted_name(default_name(entrant));
  if (kind_of(entrant) == BotKind::http) return fitted_name(http::Address(entrant.spec).label);
  if (kind_of(entrant) != BotKind::plugin) return fitted_name(entrant.spec);
  const PluginSpec spec(entrant);
  return fitted_name(spec.bot.empty() ? telling_name(spec.library) : spec.bot);
}

void check_name(const std::string& name) {
  if (name.size() > name_limit_bytes || name.find_first_of(":=") != std::string::npos) {
    throw bad_input("the bot name '{}' must be at most {} bytes, without ':' or '='.",
                    excerpt(name), name_limit_bytes);
  }
}

std::unique_ptr<Bot> open_built_in(const Game& game, std::string_view spec) {
  try {
    return game.make_bot(spec);
  } catch (const Error& error) {
    const auto is_named = [&](const BuiltinBot& bot) {
      return same_name(bot.name, spec.substr(0, spec.find(':')));
    };
    if (std::ranges::any_of(game.bots, is_named)) throw;
    throw bad_input("{} For a bot of your own, write 'cmd:COMMAND', plugin:PATH or {}.",
                    error.what(),
                    game.open_http_bot != nullptr ? "http://HOST:PORT" : "entrant:FOLDER");
  }
}

}  // namespace

Entrant parse_entrant(std::string_view text, const Path& folder) {
  const std::size_t mark = text.find_first_of(":=");
  const bool named = mark != std::string_view::npos && text[mark] == '=';
  return {.name = std::string(named ? trimmed(text.substr(0, mark)) : ""),
          .spec = std::string(trimmed(named ? text.substr(mark + 1) : text)),
          .folder = folder};
}

std::string fitted_name(std::string_view text) {
  std::size_t size = std::min(text.size(), name_limit_bytes / 2);
  // The cut must not fall within a UTF-8 character.
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  std::string name(text.substr(0, size));
  std::ranges::replace_if(
      name, [](char letter) { return letter == ':' || letter == '='; }, '-');
  return name;
}

void name_entrants(std::span<Entrant> entrants) {
  std::set<std::string> taken;
  for (const Entrant& entrant : entrants) {
    if (entrant.name.empty()) continue;
    check_name(entrant.name);
    if (!taken.insert(entrant.name).second) {
      throw bad_input("two bots are named '{}'. Rename one, as in -b NAME=SPEC.",
                      printable(entrant.name));
    }
  }
  for (Entrant& entrant : entrants) {
    if (!entrant.name.empty()) continue;
    const std::string plain = entrant.name = name_from(entrant);
    for (int number = 2; !taken.insert(entrant.name).second; ++number) {
      entrant.name = fmt::format("{}-{}", plain, number);
    }
  }
}

BotKind kind_of(const Entrant& entrant) {
  const std::string& spec = entrant.spec;
  if (spec.starts_with("plugin:")) return BotKind::plugin;
  if (spec.starts_with("cmd:") || is_submission(entrant)) return BotKind::process;
  const std::string_view scheme = std::string_view(spec).substr(0, spec.find(':') + 1);
  if (same_name(scheme, "http:") || same_name(scheme, "https:")) return BotKind::http;
  return BotKind::built_in;
}

std::unique_ptr<Bot> open_bot(const Game& game, const Entrant& entrant, const BotLimits& limits) {
  if (kind_of(entrant) == BotKind::plugin) return open_plugin_bot(game, entrant, limits);
  if (kind_of(entrant) == BotKind::process) return std::make_unique<ProcessBot>(entrant, limits);
  if (kind_of(entrant) == BotKind::built_in) return open_built_in(game, entrant.spec);
  if (game.open_http_bot != nullptr) return game.open_http_bot(entrant, limits);
  throw bad_input("a URL names a Battlesnake server, which cannot play {}. Use a cmd: bot.",
                  game.name);
}

}  // namespace agon
