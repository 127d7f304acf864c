#pragma once

#include <nlohmann/json.hpp>

#include "games/battlesnake/review/review.h"
#include "runtime/json.h"

namespace agon::battlesnake::review {

// Gathers the reviews of one match, or of a bot's losses in a run, for the terminal and as JSON.
class Findings {
 public:
  // `source` is the replay or the run, as the user named it.
  Findings(std::string source, bool whole_run)
      : source_(std::move(source)), whole_run_(whole_run) {}

  // Returns the lines about it. `match` is its number in the run, if the whole run is reviewed.
  std::string add(const Replay& replay, const Review& review, std::optional<std::int64_t> match);

  [[nodiscard]] Json json() const;
  // What follows those lines.
  [[nodiscard]] std::string summary() const;

 private:
  std::string source_;
  bool whole_run_;
  Json blunders_ = Json::array();
  Json chances_ = Json::array();
  std::int64_t matches_ = 0;
  std::int64_t proven_ = 0;
  std::int64_t fatal_ = 0;
  std::string to_watch_;  // arguments for `replay view`
};

}  // namespace agon::battlesnake::review
