#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/files.h"
#include "runtime/game.h"

// A suite lists positions with the right and wrong moves in each, for `bot test`.
namespace agon {

inline constexpr int suite_limit = 2'000;  // positions

struct SuitePosition {
  std::string from;  // as --from takes it, starting from the suite's folder
  std::string name;  // may be empty
  std::optional<int> seat;
  // Actions as JSON, such as `"up"` with its quotes. An object stands for every action that has
  // its parts.
  std::vector<std::string> best;
  std::vector<std::string> avoid;

  // Whether the action is one of any that are best, and none of those to avoid.
  [[nodiscard]] bool accepts(const Type& action_type, ActionBits action) const;

  bool operator==(const SuitePosition&) const = default;
};

struct Suite {
  const Game* game = nullptr;
  std::vector<SuitePosition> positions;
};

// Throws bad input, with the line. It checks the actions, but opens no position.
Suite read_suite(const Path& path, Games games);

std::string suite_text(const Suite& suite);

}  // namespace agon
