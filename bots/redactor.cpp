#include "bots/redactor.h"

#include <fmt/ranges.h>

#include <cctype>
#include <cstdlib>

#include "bots/kept/kept.h"
#include "bots/kinds.h"
#include "os/command_line.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::string_view hidden_mark = "HIDDEN";
constexpr std::size_t fragment_bytes = 6;
constexpr std::size_t shortest_word_bytes = 4;

// Calls `visit(at, size)` for each stretch that could give a private part away.
void for_each_fragment(std::string_view text, auto visit) {
  std::size_t word_start = 0;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    if (at + fragment_bytes <= text.size()) visit(at, fragment_bytes);
    if (at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0) continue;
    const std::size_t size = at - word_start;
    if (size >= shortest_word_bytes && size < fragment_bytes) visit(word_start, size);
    word_start = at + 1;
  }
}

// Parsing expands "~/", and a baseline must hold the same text on every machine.
std::string as_written(const std::string& word, std::string_view spec) {
  const char* home = std::getenv("HOME");
  if (home == nullptr || spec.find("~/") == std::string_view::npos) return shell_word(word);
  const std::string start = fmt::format("{}/", home);
  return word.starts_with(start) ? "~/" + shell_word(word.substr(start.size())) : shell_word(word);
}

}  // namespace

SplitSpec split_command(const Entrant& entrant) {
  const std::string prefix = entrant.spec.substr(0, entrant.spec.find(':') + 1);
  const std::string line = entrant.spec.substr(prefix.size());
  CommandLine command;
  try {
    command = CommandLine::parse(line, entrant.folder);
  } catch (const Error&) {
    return {prefix + std::string(hidden_mark), {line}};
  }
  std::vector<std::string> shared;
  std::vector<std::string> hidden;
  for (std::size_t index = 0; index < command.words.size(); ++index) {
    if (command.names_what_runs(index)) {
      shared.push_back(as_written(command.words[index], line));
    } else {
      if (shared.back() != hidden_mark) shared.emplace_back(hidden_mark);
      hidden.push_back(command.words[index]);
    }
  }
  if (hidden.empty()) return {entrant.spec};
  return {fmt::format("{}{}", prefix, fmt::join(shared, " ")), hidden};
}

SplitSpec split_url(const Entrant& entrant) {
  const std::string& url = entrant.spec;
  const std::size_t start = std::min(url.find_first_not_of('/', url.find(':') + 1), url.size());
  const std::size_t query = std::min(url.find_first_of("?#"), url.size());
  SplitSpec split{url.substr(0, start)};
  std::size_t host = start;
  // The last one, since a mistyped password may hold any character.
  if (const std::size_t at = url.rfind('@'); at != std::string::npos && at >= start) {
    split.hidden.push_back(url.substr(start, at - start));
    split.shared += fmt::format("{}@", hidden_mark);
    host = at + 1;
  }
  if (host < query) split.shared += url.substr(host, query - host);
  if (query < url.size()) {
    split.hidden.push_back(url.substr(query + 1));
    split.shared += fmt::format("?{}", hidden_mark);
  }
  return split;
}

Redactor::Redactor(const Game& game, std::span<const Entrant> bots) : game_(&game) {
  for (const Entrant& bot : bots) {
    for (const std::string& part : kind_of(game, bot).split(bot).hidden) {
      for_each_fragment(part, [&](std::size_t at, std::size_t size) {
        // The words of an option, as in --move-time, are everyday ones in a log.
        const bool in_option = part.starts_with("--") && at > 0 && part[at - 1] == '-';
        if (size == fragment_bytes || !in_option) fragments_.insert(part.substr(at, size));
      });
    }
  }
}

std::string Redactor::spec(const Entrant& bot) const {
  if (!bot.kept.empty()) return kept_spec(bot.kept);
  return game_ == nullptr ? bot.spec : kind_of(*game_, bot).split(bot).shared;
}

std::string Redactor::log(std::string_view text) const { return hide(text, {}); }

void Redactor::clean_notes(BotNotes& notes) const {
  if (fragments_.empty()) return;
  notes.log = hide(notes.log, notes.log_parts);
  for (Series& series : notes.series) {
    if (series.name == Series::move_times) continue;
    series.name = log(series.name);
    std::erase_if(series.samples, [this](const Sample& sample) {
      const std::string digits = fmt::to_string(sample.value);
      return log(digits) != digits;
    });
  }
  std::erase_if(notes.series, [](const Series& series) { return series.samples.empty(); });
}

std::string Redactor::hide(std::string_view text, std::span<LogPart> parts) const {
  if (fragments_.empty()) return std::string(text);
  std::vector<bool> hidden(text.size());
  for_each_fragment(text, [&](std::size_t at, std::size_t size) {
    if (fragments_.contains(std::string(text.substr(at, size))))
      std::fill_n(hidden.begin() + static_cast<std::ptrdiff_t>(at), size, true);
  });
  std::string shared;
  for (std::size_t at = 0; at <= text.size(); ++at) {
    for (; !parts.empty() && parts[0].start == at; parts = parts.subspan(1))
      parts[0].start = shared.size();
    if (at == text.size()) break;
    if (!hidden[at]) {
      shared += text[at];
    } else if (at == 0 || !hidden[at - 1]) {
      shared += hidden_mark;
    }
  }
  return shared;
}

std::string Redactor::message(std::string_view text) const {
  const std::size_t quote = std::min(text.find_first_of("'\"\n"), text.size());
  return std::string(text.substr(0, quote)) + log(text.substr(quote));
}

Error error_of_bot(const Error& error, const Game& game, const Entrant& bot) {
  return Error(error.code(), Redactor(game, {&bot, 1}).message(error.what()))
      .within(fmt::format("bot '{}'", printable(bot.name)));
}

}  // namespace agon
