#pragma once

#include <string>

#include "runtime/files.h"

namespace agon {

// What a bot.toml says.
struct Manifest {
  std::string name;
  std::string run;
  std::string build;
  bool is_server = false;  // `run` was given as `server`
};

// A bot as someone handed it in: a folder, an archive or a single program. Whichever it is, its
// files end up in one folder, and there is a way to run them. That way is the bot.toml if there is
// one, and is otherwise worked out from the files, provided that they allow only one answer.
struct Submission {
  Path folder;  // a scratch folder, unless a folder was handed in; never to be written to
  Manifest manifest;
};

// Throws bad input that says what the author must change. An archive is unpacked once in a process.
Submission open_submission(const Path& path);

// "carol" for the folder carol, for carol.tar.gz and for carol.py.
std::string submission_stem(const Path& path);

// Whether a path within a bot's folder is, or lies in, something that a file manager, git or Python
// keeps for itself. That is no part of the bot.
bool is_left_by_tools(const Path& inside);

// Whether it is hidden or was left by a tool, and so cannot be a submission or its program.
bool is_clutter(const Path& path);

// Whether it is a replay, a run or a run's side file.
bool holds_results(const Path& path);

// In a copy of a submission, undoes what saving on Windows does to a program: the lost permission
// to run, and in a script the byte order mark and the CR at the end of each line. Compiled files
// are dated back, since copying loses their age and `make` could take a stale one for new.
void make_runnable(const Path& file);

}  // namespace agon
