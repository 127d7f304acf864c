#pragma once

#include <memory>

#include "check/schema.h"
#include "runtime/files.h"
#include "runtime/match.h"

// The .golden file, which docs/baselines.md describes.
namespace agon {

inline constexpr int baseline_match_limit = 100'000;

struct BaselineMatch {
  int ticks = 0;
  std::uint64_t digest = 0;
  Placings placings;
};

// The states and actions of matches that follow one another, compressed. A check opens a block only
// if the digest of one of its matches differs.
struct HistoryBlock {
  int first = 0;
  int count = 0;
  std::string packed;
};

struct Baseline {
  std::string terms;  // as JSON; see terms.h
  std::shared_ptr<const StoredType> state_type;
  std::shared_ptr<const StoredType> action_type;
  std::vector<BaselineMatch> matches;
  std::vector<HistoryBlock> blocks;
  bool had_private_parts = false;  // of a bot's spec, which release 0.1.0 recorded whole
};

// F.golden for F.toml.
Path baseline_path(const Path& tournament_file);

std::string baseline_bytes(const Baseline& baseline);

// Throws bad input for a baseline that is missing, damaged or of a newer format.
Baseline parse_baseline(std::string_view bytes);
Baseline read_baseline(const Path& path);

}  // namespace agon
