#include "report/redactor.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "bots/process/spec.h"
#include "runtime/text.h"

namespace agon::report {
namespace {

constexpr std::string_view hidden = "HIDDEN";
// A shorter value is hidden only beside its name, since it would match innocent text.
constexpr std::size_t telling_length = 6;
constexpr std::size_t npos = std::string_view::npos;

bool in_name(unsigned char letter) {
  return std::isalnum(letter) != 0 || letter >= 0x80 || letter == '_' || letter == '-' ||
         letter == '.';
}

bool names_a_secret(std::string_view name) {
  const auto same = [](unsigned char a, unsigned char b) { return std::tolower(a) == b; };
  return std::ranges::any_of(
      name_list("key", "token", "secret", "passw", "auth", "credential"),
      [&](std::string_view sign) { return !std::ranges::search(name, sign, same).empty(); });
}

// `end_of` gives the end of what to replace at a place where `start` is found, or npos to leave it.
void replace_each(std::string& text, std::string_view start, std::string_view with, auto end_of) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(start); at != npos;
       at = text.find(start, std::max(done, at + 1))) {
    const std::size_t end = end_of(at);
    if (end == npos) continue;
    result.append(text, done, at - done).append(with);
    done = end;
  }
  if (done > 0) text = result.append(text, done);
}

std::vector<std::string> words_of(const Entrant& bot) {
  if (!bot.spec.starts_with("cmd:")) return {bot.spec};
  return command_of(bot).words;
}

}  // namespace

Redactor::Redactor(std::span<const Entrant> bots) {
  if (const char* home = std::getenv("HOME")) hide_folder(home, "~");
  hide_folder("/root", "~");
  for (const Entrant& bot : bots) {
    hide_folder(bot.folder, ".");
    const std::vector<std::string> words = words_of(bot);
    for (const std::string& word : words) hide_url_secrets(word);
    if (bot.spec.starts_with("cmd:")) hide_named_secrets(words);
  }
  std::ranges::sort(rules_, [](const Rule& a, const Rule& b) {
    return a.secret.size() != b.secret.size() ? a.secret.size() > b.secret.size() : a < b;
  });
  rules_.erase(std::unique(rules_.begin(), rules_.end()), rules_.end());
}

std::string Redactor::operator()(std::string text) const {
  // A path may follow a short option, as in -I/path, and may end a sentence.
  const auto starts_path = [&](std::size_t at) {
    return at == 0 || !in_name(text[at - 1]) || (at > 1 && text[at - 2] == '-');
  };
  const auto ends_name = [&](std::size_t at) {
    return !in_name(text[text[at] == '.' ? at + 1 : at]);
  };
  for (const Rule& rule : rules_) {
    replace_each(text, rule.secret, rule.stand_in, [&](std::size_t at) {
      const std::size_t end = at + rule.secret.size();
      return !rule.is_folder || (starts_path(at) && ends_name(end)) ? end : npos;
    });
  }
  // The run may have been played by someone else.
  for (const std::string_view homes : {"/home/", "/Users/"}) {
    replace_each(text, homes, "~", [&](std::size_t at) {
      std::size_t end = at + homes.size();
      while (in_name(text[end])) ++end;
      return starts_path(at) ? end : npos;
    });
  }
  return text;
}

void Redactor::hide_folder(const Path& folder, std::string stand_in) {
  std::string text = folder.lexically_normal();
  if (text.ends_with('/')) text.pop_back();
  if (text.starts_with('/')) rules_.push_back({text, std::move(stand_in), true});
}

void Redactor::hide_url_secrets(std::string_view word) {
  const std::size_t scheme = word.find("://");
  if (scheme == npos) return;
  const std::string_view rest = word.substr(scheme + 3);
  if (const std::size_t at = rest.substr(0, rest.find('/')).rfind('@'); at != npos) {
    const std::string_view login = rest.substr(0, at);
    rules_.push_back({fmt::format("//{}@", login), fmt::format("//{}@", hidden)});
    hide_value(login.substr(login.find(':') + 1));
  }
  const std::size_t query = rest.find_first_of("?#");
  if (query == npos || query + 1 == rest.size()) return;
  rules_.push_back({std::string(rest.substr(query)), fmt::format("?{}", hidden)});
  for (const std::string_view part : split(rest.substr(query + 1), '&'))
    hide_value(part.substr(part.find('=') + 1));
}

// As in "--token=VALUE", "API_KEY=VALUE" and "--password VALUE".
void Redactor::hide_named_secrets(std::span<const std::string> words) {
  for (std::size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    const std::size_t equals = word.find('=');
    const std::string name = word.substr(0, equals);
    const bool joined = equals != npos;
    const bool has_value = joined || (name[0] == '-' && index + 1 < words.size());
    if (!has_value || !names_a_secret(name)) continue;
    const std::string value = joined ? word.substr(equals + 1) : words[index + 1];
    if (value.empty() || (!joined && value[0] == '-')) continue;
    for (const std::string_view quote : {"", "'", "\""}) {
      const std::string start = fmt::format("{}{}{}", name, joined ? '=' : ' ', quote);
      rules_.push_back({start + value, start + std::string(hidden)});
    }
    hide_value(value);
  }
}

void Redactor::hide_value(std::string_view value) {
  if (value.size() >= telling_length) rules_.push_back({std::string(value), std::string(hidden)});
}

}  // namespace agon::report
