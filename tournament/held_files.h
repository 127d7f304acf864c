#pragma once

#include <chrono>
#include <deque>
#include <set>
#include <span>

#include "os/file_watch.h"
#include "runtime/error.h"
#include "tournament/definition.h"

namespace agon {

// A held command, by its number, is no longer as it was.
struct ChangedCommand : Error {
  ChangedCommand(const Error& error, int number) : Error(error), command(number) {}

  int command;
};

// Holds commands to the files that they began with. A file is held from when a command names it or
// first reads it, unless some command writes it. The record is kept in each command's FileVersions,
// so that a run can store it and be held to it again later.
//
// A file that has changed or appeared may be saved state, which another run of the same command
// wrote first. So it is only in doubt, until a command here writes it or has had its chance to.
class HeldFiles {
 public:
  struct Command {
    std::string label;  // such as "bot 'mine'"
    OwnFiles own;
    std::vector<Path> named;   // files or folders that count if they are its own
    std::vector<Path> listed;  // files or folders that count wherever they are
    bool sandboxed = false;    // it plays from a copy, so later changes cannot reach it
    bool watched = true;
    bool in_every_match = false;
    Path run;   // the real path of the run's own file, if there is one
    Path kept;  // the folder of the kept bot that it is, if any
  };

  // Takes up the record in `versions`, which must outlive this, or starts one if there is none.
  // Commands are numbered from 0.
  void add(Command command, std::optional<FileVersions>& versions);

  // Uses up a number, for a command that is never started.
  void add_idle();

  // What to start the command with. Null if it is not watched.
  [[nodiscard]] FileWatch* watch_of(int command);

  // Until this is called, the commands may still build themselves.
  void begin_play() { playing_ = true; }

  // Records what the commands have done so far, and throws bad input if a held file has changed.
  // If it returns, all that they did before the call was done with the files on record.
  void require_unchanged();
  // The same, except that it returns whether a file is in doubt, and throws only for a sure change.
  [[nodiscard]] bool is_in_doubt();
  // Throws bad input once a command has played enough to have written a file that is in doubt.
  void count_match_in_doubt(std::span<const int> commands, int jobs);
  // Records without throwing, for when nothing more is to be played.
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
    int number = 0;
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

  struct Doubt {
    const Member* member;
    ChangedCommand change;
    int matches = 0;  // that its command has finished since
  };

  void take_up(Member& member, const Path& path, bool may_be_new);
  void take_up_folder(Member& member, const Path& folder);
  void hold(Member& member, FileVersions::iterator entry, const Path& path);
  void on_event(const FileEvent& event);
  void on_read(Member& member, const FileEvent& event);
  void on_update(Member& member, const FileEvent& event);
  bool on_database_side_file(const FileEvent& event);
  void on_write(const Path& path);
  void on_difference(Member& member, FileVersions::iterator entry, const std::string& version);
  void on_change(const Member& member, const Path& path, std::string_view state, bool is_sure);
  void list_new_outputs();
  [[nodiscard]] bool may_be_updated(const Path& real) const;
  void mark_written(FileVersions::iterator entry);
  [[nodiscard]] bool is_written(const Path& path) const;

  FileLog log_;
  std::deque<Member> members_;
  std::optional<FileVersions> no_versions_;
  // Files go by their real paths in these five, since one file may have several names.
  std::multimap<Path, Held> held_;
  std::set<Path> written_;
  std::set<Path> open_for_update_;
  std::map<Path, Doubt> doubts_;
  std::multimap<Path, Member*> folders_;  // in which every file counts
  std::set<Path> new_outputs_;            // which the listings of folders do not have yet
  std::optional<ChangedCommand> change_;
  bool playing_ = false;
  bool has_news_ = false;
};

// Holds each of the definition's programs, under its own number. If a stored run has no record of a
// bot's files, it throws bad input unless the bot's fingerprint is the same.
void hold_bots(Definition& definition, HeldFiles& files, const Path& run = {});

// Each with its watch, if there are `files`. A retired bot's files may be gone, so the newest bot
// fills its place, which no match seats.
std::vector<Entrant> watched_bots(const Definition& definition, HeldFiles* files);

// Points the bots of a stored run at their folders, if those were renamed or moved along with it.
void follow_moved_folders(Definition& definition, const Path& run);

// Points each bot of a stored run whose files have changed at a kept bot that has them as they
// were, if there is one, and says so.
void follow_kept_copies(Definition& definition);

// A referee that starts the bots reads their files as its own. This takes out of its record the
// files of a bot that it will not start from there again.
void release_from_referee(Definition& definition, std::size_t bot);

// Adds what one shard knows of the bots' files to what others know. If they disagree, it returns in
// what, such as "the file lib.py of bot 'mine'".
std::optional<std::string> join_file_versions(Definition& whole, const Definition& shard);

// A file, named in the same way, that a bot of `other` read and that `shard` did not have.
std::optional<std::string> file_lacking_in(const Definition& shard, const Definition& other);

}  // namespace agon
