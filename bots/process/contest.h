#pragma once

#include <functional>

#include "bots/entrant.h"

namespace agon {

struct LeftOut {
  std::string file_name;  // of its folder, archive or program
  std::string reason;
};

struct Entries {
  std::vector<Entrant> bots;
  std::vector<LeftOut> left_out;
};

// Builds and tries out each thing in the folder as a submission. None can make this throw, but a
// sandbox that cannot be had does. The bots' names differ from each other and from the `others'`.
Entries try_submissions(const Path& folder, const Game& game, std::span<const Entrant> others,
                        const std::function<void(const Entrant&)>& try_out);

// A paragraph for each, to print.
std::string left_out_text(std::span<const LeftOut> left_out);

}  // namespace agon
