#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/command_line.h"

namespace agon {

// Tells a command's own files from those of the machine that it runs on: the system, a language's
// installation, an environment of packages, and the caches and settings in the home folder. Those
// differ between two machines that run the very same program. The script that the command starts is
// its own wherever it is, and that script's folder is a project like the one that it runs in.
class OwnFiles {
 public:
  // The command may have no words, and then only its folder counts.
  explicit OwnFiles(const CommandLine& command);

  [[nodiscard]] const Path& folder() const { return folder_; }

  // The own file that an absolute path stands for, if any. A Python cache stands for its source.
  std::optional<Path> find(const Path& path);

 private:
  bool is_own(const Path& path);
  bool is_own_in(const Path& project, const Path& path);
  bool is_installed(const Path& project, const Path& path);
  [[nodiscard]] bool is_named(const Path& name) const;

  Path folder_;
  std::vector<Path> projects_;
  std::vector<Path> script_;  // by the name that it was given, and by its real one
  Path home_;
  Path this_program_;
  std::vector<std::string> names_;      // of the program or module that the command starts
  std::map<Path, bool> installations_;  // whether each folder seen so far is one
};

}  // namespace agon
