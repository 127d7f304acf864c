#pragma once

#include <memory>

#include "os/files.h"
#include "tournament/record.h"

namespace agon {

// Makes a run with no matches yet. It appears whole or not at all, and never over another file.
void create_run(const Path& path, const Definition& definition);

// Publishes the draft of `path`, and removes what a deleted run of that name left beside it.
void publish_run(const DraftFile& draft, const Path& path);

// The one writer of a run. What is not committed is lost when it is destroyed.
class RunWriter {
 public:
  // Throws bad input if another process is writing the run.
  explicit RunWriter(const Path& path);
  ~RunWriter();

  // Matches are stored with their causes only after this.
  void name_causes(const Game& game) { game_ = &game; }
  void add(const MatchRecord& record);
  // Works out the causes that stored matches lack, as in a run of format 1, and commits them.
  // It also names the causes. Returns for how many matches.
  std::int64_t add_missing_causes(Games games);
  void redefine(const Definition& definition);
  void drop_matches_from(std::int64_t number);
  void commit();
  // Call this often, also while no match ends. It keeps the run's own file, without SQLite's side
  // files, within about a second of the last commit.
  void checkpoint_if_due();

  // Commits, and folds SQLite's side files into the run so that it can be copied alone.
  void finish();

 private:
  struct Connection;
  void change(auto work);

  Path path_;
  const Game* game_ = nullptr;
  Descriptor lock_;  // outlives the connection, since closing it would drop SQLite's own locks
  std::unique_ptr<Connection> connection_;
};

}  // namespace agon
