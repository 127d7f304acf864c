#pragma once

#include <functional>

#include "os/file_log.h"
#include "os/files.h"
#include "os/own_files.h"

// Finds out which files a command reads and writes, in any language and without privileges. A
// seccomp filter pauses each call that opens, runs, renames or removes a file, or overwrites its
// start with pwrite, until a listener has logged it. No other call is slowed. This is bookkeeping,
// and no defence against a hostile program.
namespace agon {

// Where one command's use of its own files is logged. It serves the process that it was made in and
// all later forks.
class FileWatch {
 public:
  // A sandboxed command sees copies of files at their own paths, and cannot write the originals.
  FileWatch(FileLog& log, int command, OwnFiles own, bool sandboxed);

  // `thread` is the one that makes the call.
  void note(FileEvent::Kind kind, const Path& path = {}, pid_t thread = 0);

 private:
  FileLog& log_;
  int command_;
  OwnFiles own_;
  bool sandboxed_;
};

// Puts the calling thread, and all that it starts, under the filter for good. Returns where their
// calls arrive, or nothing if the system does not allow it.
Descriptor start_pausing_file_calls();

// Logs one paused call to the watch, if there is one, and lets it go on.
void answer_file_call(const Descriptor& listener, const std::function<FileWatch*()>& watch);

// Watches code that runs in the calling thread, for as long as the process lives. Another thread
// asks `watch` whose code that is at each call. Returns whether the system allows it.
bool watch_this_thread(const std::function<FileWatch*()>& watch);

// Runs `work` in a thread that is not watched, and waits for it. Only such a thread can fork a
// process that is to have a listener of its own.
void run_unwatched(const std::function<void()>& work);

}  // namespace agon
