#pragma once

#include <string>
#include <vector>

#include "runtime/files.h"

namespace agon {

// A program with its arguments, and the folder that it runs in.
struct CommandLine {
  std::vector<std::string> words;
  Path folder;

  // Splits the line as a shell would. Throws bad input if it would take a shell to run it.
  static CommandLine parse(std::string_view line, const Path& folder);

  // Where the first word leads, through PATH if it has no slash. Empty if it leads nowhere.
  [[nodiscard]] Path program() const;

  // The same with another list of folders in the place of PATH.
  [[nodiscard]] Path program(std::string_view search_path) const;

  // The arguments that are files, as in `bot.py` or `--weights=net.bin`, and before them the
  // program if it is given by its path. All are absolute.
  [[nodiscard]] std::vector<Path> named_files() const;

  // The place of the word that says what is run: the script, module or class that an interpreter
  // is given, or else the program.
  [[nodiscard]] std::size_t entry_point() const;

  // Whether a word is the program, the entry point, or an interpreter or its switch in between.
  [[nodiscard]] bool names_what_runs(std::size_t index) const;

  // "mine" for both `python3 bots/mine/bot.py` and `./mine`.
  [[nodiscard]] std::string short_name() const;
};

// Whether it is one of the common programs that run a script, such as python3 or sh.
bool is_interpreter(const Path& program);

// The file's name without its extension, or its folder's if that is something like "bot" or "main".
std::string telling_name(const Path& file);

}  // namespace agon
