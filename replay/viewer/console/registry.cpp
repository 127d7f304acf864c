#include "replay/viewer/console/registry.h"

#include <algorithm>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::viewer {
namespace {

constexpr std::string_view blanks = " \t";
constexpr int depth_limit = 8;

struct Nesting {
  int& depth;

  explicit Nesting(int& counter) : depth(++counter) {}
  ~Nesting() { --depth; }
};

}  // namespace

std::vector<std::string_view> Arguments::words(std::size_t least, std::size_t most) const {
  std::vector<std::string_view> found;
  for (std::string_view rest = trimmed(text); !rest.empty();) {
    found.push_back(rest.substr(0, rest.find_first_of(blanks)));
    rest = trimmed(rest.substr(found.back().size()));
  }
  if (found.size() < least || found.size() > most) throw BadSyntax{};
  return found;
}

void Arguments::require_none() const {
  if (!text.empty()) throw BadSyntax{};
}

int number_in(std::string_view what, std::string_view word, int min, int max) {
  const std::string_view digits = word.substr(word.starts_with('-') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw BadSyntax{};
  }
  return static_cast<int>(parse_integer(what, word, min, max));
}

bool is_on(std::string_view word) {
  if (!same_name(word, "on") && !same_name(word, "off")) throw BadSyntax{};
  return same_name(word, "on");
}

void add_line(std::string& lines, std::string_view more) {
  if (!lines.empty() && !more.empty()) lines += '\n';
  lines += more;
}

CommandRegistry::CommandRegistry() {
  add("help", "help [LABEL]: explain one command, or all of them",
      [this](Arguments arguments) { return help(arguments); });
}

void CommandRegistry::add(std::string_view label, std::string_view help, Handler handler) {
  if (label.empty() || label.size() > label_limit || label.starts_with('#') ||
      label.find_first_of(" \t\r\n") != std::string_view::npos) {
    throw bad_input("the label '{}' must be one word of 1 to {} bytes, not starting with '#'.",
                    excerpt(label), label_limit);
  }
  if (help.size() > help_limit) {
    throw bad_input("the help string of '{}' has {} bytes. Cut it to {}.", label, help.size(),
                    help_limit);
  }
  const auto is_label = [&](const auto& entry) { return same_name(entry.first, label); };
  if (std::ranges::any_of(entries_, is_label)) {
    throw bad_input("there is a command '{}' already. Give the new one another label.", label);
  }
  entries_.emplace(label, Entry{std::string(help), std::move(handler)});
}

const CommandRegistry::Entry& CommandRegistry::find(std::string_view label) const {
  std::vector<std::string_view> labels;
  for (const auto& [each, entry] : entries_) labels.emplace_back(each);
  return entries_.find(labels[choose("command", label, labels)])->second;
}

std::string CommandRegistry::help(Arguments arguments) const {
  const std::vector<std::string_view> words = arguments.words(0, 1);
  if (!words.empty()) return find(words[0]).help;
  std::string all;
  for (const auto& [label, entry] : entries_) {
    add_line(all, entry.help.starts_with(label) ? entry.help : label + ": " + entry.help);
  }
  return all;
}

std::string CommandRegistry::run(std::string_view line) {
  if (line.size() > line_limit) {
    throw bad_input("a command has at most {} bytes. Shorten '{}'.", line_limit, excerpt(line, 24));
  }
  line = trimmed(line);
  if (line.empty() || line.starts_with('#')) return {};
  if (depth_ > depth_limit) {
    throw bad_input("commands nest over {} deep. Look for a file that sources itself.",
                    depth_limit);
  }
  const Nesting nesting(depth_);
  const std::string_view label = line.substr(0, line.find_first_of(blanks));
  const Entry& entry = find(label);
  try {
    return entry.handler({trimmed(line.substr(label.size()))});
  } catch (const BadSyntax&) {
    throw bad_input("usage: {}", entry.help);
  }
}

}  // namespace agon::viewer
