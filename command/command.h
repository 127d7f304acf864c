#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/error.h"
#include "runtime/game.h"
#include "runtime/json.h"
#include "runtime/text.h"

namespace agon {

// What a command takes. It keeps CLI11, which is slow to compile, in one source.
class Options {
 public:
  using Take = std::function<void(const std::string&)>;

  // `usage` is a name and, unless it is a flag, a word for its value: "--json", "-o,--out FILE".
  // One without dashes is positional: "GAME", or "[GAME]" if it may be left out. A closing "..."
  // means that it may be repeated, and "--files F [F...]" takes several values at once. An option
  // with a value and no help is left off the help page. In a help, {specs} stands for the ways to
  // name a bot that is not built in.
  struct Option {
    std::string usage;
    std::string help;
    Take take;
  };

  void add(std::string_view usage, std::string_view help, Take take);

  // Into a string, a Path or an optional of either.
  void text(std::string_view usage, auto& into, std::string_view help) {
    add(usage, help, [&into](const std::string& value) { into = value; });
  }
  void list(std::string_view usage, auto& into, std::string_view help) {
    add(usage, help, [&into](const std::string& value) { into.emplace_back(value); });
  }
  // Into an integer or an optional one.
  void number(std::string_view usage, auto& into, std::int64_t min, std::int64_t max,
              std::string_view help) {
    add(usage, help, [&into, min, max, name = name_in(usage)](const std::string& value) {
      into = parse_integer(name, value, min, max);
    });
  }
  // Into a double or an optional one.
  void real(std::string_view usage, auto& into, double min, double max, std::string_view help) {
    add(usage, help, [&into, min, max, name = name_in(usage)](const std::string& value) {
      into = parse_real(name, value, min, max);
    });
  }
  void flag(std::string_view usage, bool& into, std::string_view help);

  [[nodiscard]] const std::vector<Option>& all() const { return all_; }

  // The long name or the positional's word: "--out" in "-o,--out FILE".
  static std::string name_in(std::string_view usage);

 private:
  static double parse_real(std::string_view name, const std::string& text, double min, double max);

  std::vector<Option> all_;
};

// A subcommand parses, calls and prints.
class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(Options& options) = 0;
  virtual ExitCode run(Games games) = 0;

  // Prints the first with --json, and otherwise the second, which must be safe for a terminal.
  void print_either(const Json& data, std::string_view text) const;

  bool json = false;  // --json, which every command takes
};

// A line of the help page. cli/commands.cpp lists those of every game, and a game adds its own as
// extensions:
//
//   game.extensions.add(CommandEntry{"perft", "Count moves", "perft 8", make_command<Perft>});
struct CommandEntry {
  std::string_view name;  // one word, or two as in "replay verify"
  std::string_view summary;
  // What follows the program's name. {game} stands for its first game, {bot} for the strongest of
  // that game's ladder, and {model} for a game with a forward model.
  std::string_view example;
  std::unique_ptr<Command> (*make)();
};

template <class Kind>
std::unique_ptr<Command> make_command() {
  return std::make_unique<Kind>();
}

}  // namespace agon
