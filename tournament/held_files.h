#pragma once

#include <chrono>
#include <deque>
#include <set>

#include "os/file_watch.h"
#include "runtime/error.h"
#include "tournament/definition.h"

namespace agon {

// Holds commands to the files that they began with. A file is held from when a command names it or
// first reads it, unless some command writes it. The record is kept in each command's FileVersions,
// so that a run can store it and be held to it again later.
class HeldFiles {
 public:
  struct Command {
    std::string label;  // such as "bot 'mine'"
    OwnFiles own;
    std::vector<Path> named;   // files or folders that count if they are its own
    std::vector<Path> listed;  // files or folders that count wherever they are
    bool sandboxed = false;    // it plays from a copy, so later changes cannot reach it
    bool watched = true;
  };

  // Takes up the record in `versions`, which must outlive this, or starts one if there is none.
  // Throws bad input, naming the file, if one is not as recorded. Commands are numbered from 0.
  void add(Command command, std::optional<FileVersions>& versions);

  // What to start the command with. Null if it is not watched.
  [[nodiscard]] FileWatch* watch_of(int command);

  // Until this is called, the commands may still build themselves.
  void begin_play() { playing_ = true; }

  // Records what the commands have done so far, and throws bad input if a held file has changed.
  // If it returns, all that they did before the call was done with the files on record.
  void require_unchanged();
  // The same without throwing, for when nothing more is to be played.
  void update();
  // Only empties the log, which does not take a look at every held file.
  void take_in_log();

  // Whether the record has changed since the last call.
  bool take_news() { return std::exchange(has_news_, false); }

  // Throws an Error if the likely cause of a crash is that a file was written again as it was.
  void require_undisturbed(int command);

  // Stops watching a command that ran a set-user-ID program. Returns whether it is one.
  bool stop_watching_if_privileged(int command);

 private:
  using Time = std::chrono::steady_clock::time_point;

  struct Member {
    Command command;
    FileVersions& versions;
    FileWatch watch;
    bool is_new = false;
    bool has_crashed = false;
    bool is_warned_of = false;
    Path privileged_program;
    Path rewritten;
    Time rewritten_at;
  };

  struct Held {
    Member* member;
    FileVersions::iterator entry;
    Path path;
    std::uint64_t stamp = 0;
    bool compiled = false;
  };

  void take_up(Member& member, const Path& path, bool may_be_new);
  void take_up_folder(Member& member, const Path& folder);
  void hold(Member& member, FileVersions::iterator entry, const Path& path);
  void on_event(const FileEvent& event);
  void on_read(Member& member, const FileEvent& event);
  void on_write(const Path& path);
  void on_difference(Member& member, FileVersions::iterator entry, const std::string& version);
  void mark_written(FileVersions::iterator entry);
  [[nodiscard]] bool is_written(const Path& path) const;

  FileLog log_;
  std::deque<Member> members_;
  // Files go by their real paths in these three, since one file may have several names.
  std::multimap<Path, Held> held_;
  std::set<Path> written_;
  std::set<Path> open_for_update_;
  std::multimap<Path, Member*> folders_;  // in which every file counts
  std::optional<Error> change_;
  bool playing_ = false;
  bool has_news_ = false;
};

// Holds each of the definition's programs, under its own number. Throws bad input if one has
// changed. A stored run that has no record of a bot's files is checked by the bot's fingerprint
// instead.
void hold_bots(Definition& definition, HeldFiles& files);

// Each with its watch, if there are `files`.
std::vector<Entrant> watched_bots(const Definition& definition, HeldFiles* files);

// Points the bots of a stored run at their folders, if those were renamed or moved along with it.
void follow_moved_folders(Definition& definition, const Path& run);

// Adds what one shard knows of the bots' files to what others know. If they disagree, it returns in
// what, such as "the file lib.py of bot 'mine'".
std::optional<std::string> join_file_versions(Definition& whole, const Definition& shard);

}  // namespace agon
