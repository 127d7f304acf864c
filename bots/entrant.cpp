#include "bots/entrant.h"

#include <set>

#include "bots/kept/kept.h"
#include "bots/kinds.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "runtime/utf8.h"

namespace agon {
namespace {

void check_name(const std::string& name) {
  if (name.size() > name_limit_bytes || name.find_first_of(":=") != std::string::npos) {
    throw bad_input("the bot name '{}' must be at most {} bytes, without ':' or '='.",
                    excerpt(name), name_limit_bytes);
  }
}

}  // namespace

Entrant parse_entrant(std::string_view text, const Path& folder) {
  const std::size_t mark = text.find_first_of(":=");
  const bool named = mark != std::string_view::npos && text[mark] == '=';
  return resolve_kept({.name = std::string(named ? trimmed(text.substr(0, mark)) : ""),
                       .spec = std::string(trimmed(named ? text.substr(mark + 1) : text)),
                       .folder = folder});
}

std::string fitted_name(std::string_view text) {
  std::string name(first_bytes(text, name_limit_bytes / 2));
  std::ranges::replace_if(
      name, [](char letter) { return letter == ':' || letter == '='; }, '-');
  return name;
}

void name_entrants(const Game& game, std::span<Entrant> entrants) {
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
    const std::string plain = entrant.name = fitted_name(
        entrant.kept.empty() ? kind_of(game, entrant).default_name(entrant) : entrant.kept);
    for (int number = 2; !taken.insert(entrant.name).second; ++number) {
      entrant.name = fmt::format("{}-{}", plain, number);
    }
  }
}

}  // namespace agon
