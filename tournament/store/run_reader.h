#pragma once

#include <functional>
#include <memory>

#include "tournament/record.h"

namespace agon {

enum class Reading {
  results,  // leaves out the text of logs
  everything,
};

// Reads a run as it was when opened, even if it is still going. It never starts a bot.
class RunReader {
 public:
  RunReader(const Path& path, Games games);
  RunReader(RunReader&& other) noexcept;
  ~RunReader();

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] const Definition& definition() const { return definition_; }

  // Starts a pass over the stored matches in order, from this number on. It ends any earlier pass.
  void rewind(Reading reading, std::int64_t first = 0);
  // Null at the end. The record is valid until the next call.
  const MatchRecord* next();

  void for_each(Reading reading, auto visit) {
    rewind(reading);
    while (const MatchRecord* record = next()) visit(*record);
  }

  // Whether any match was stored without the causes that its game names, as in format 1.
  [[nodiscard]] bool lacks_causes() const;
  // From now on such matches are replayed to find them. One that no longer ends as it did keeps
  // none.
  void work_out_causes() { works_out_causes_ = !definition_.game->causes.empty(); }

  // Visits the stored matches seed by seed, for as long as `visit` returns true. Unless bots were
  // added to the run, that is the order of their numbers.
  void for_each_by_seed(const std::function<bool(const MatchRecord&)>& visit);

  [[nodiscard]] bool has_match(std::int64_t number) const;
  // The highest number that is stored.
  [[nodiscard]] std::optional<std::int64_t> last_match() const;

  // Both throw bad input if the match is not stored.
  const MatchRecord& match(std::int64_t number);
  Replay replay(std::int64_t number);

 private:
  struct Connection;
  void replay_for_causes();

  Path path_;
  std::unique_ptr<Connection> connection_;
  Definition definition_;
  MatchRecord record_;
  bool works_out_causes_ = false;
};

}  // namespace agon
